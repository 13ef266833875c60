#include "app/client/shipment.hpp"

#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "core/error.hpp"

#include <QDir>
#include <QRegularExpression>
#include <QSysInfo>

#include <fmt/format.h>

namespace trigon::app {
namespace {

namespace fs = std::filesystem;

/// `file` and those that it stands for: the other parts of a snapshot, or an Eiger master's data.
QStringList namesInSet(const fs::path& file)
{
    static const QRegularExpression part(R"(^(.*\.)\d+(\.h(?:df)?5)$)");
    static const QRegularExpression master(R"(^(.*_)master(\.h5)$)");
    const QString name = qString(file.filename().string());
    const bool isMaster = master.match(name).hasMatch();
    const QRegularExpressionMatch match = (isMaster ? master : part).match(name);
    if (!match.hasMatch()) {
        return {name};
    }
    const QRegularExpression sibling('^' + QRegularExpression::escape(match.captured(1)) +
                                     (isMaster ? R"((master|data_\d+))" : R"(\d+)") +
                                     QRegularExpression::escape(match.captured(2)) + '$');
    return QDir(file.parent_path()).entryList(QDir::Files | QDir::Hidden).filter(sibling);
}

class Packer {
public:
    Packer(const Host& host, fs::path home) : host_(&host), home_(std::move(home)) {}

    /// A path that was meant for the host from the start.
    [[nodiscard]] fs::path named(const fs::path& path) const
    {
        if (isRemote(path) && hostOf(path) != host_->name) {
            throw InputError(fmt::format("{} lies on {}. Choose that under \"On\".",
                                         pathOnHost(path).string(), hostOf(path).toStdString()));
        }
        const std::string there = pathOnHost(path);
        return there == "~" || there.starts_with("~/") ? home_.string() + there.substr(1) : there;
    }

    /// Where a folder or file of this machine has its copy.
    [[nodiscard]] fs::path mirrored(const fs::path& path) const
    {
        if (isRemote(path) || !host_->sendsInputs) {
            return named(path);
        }
        return named(host_->rootFolder()) / "inputs" / toPath(QSysInfo::machineHostName()) /
               path.lexically_normal().relative_path();
    }

    /// What the host should read for `name`, a path of a job in `directory`.
    std::string input(const fs::path& directory, const std::string& name)
    {
        const fs::path path = directory / name;
        if (isRemote(path) || !host_->sendsInputs || !QFileInfo(path).isFile()) {
            return named(name.starts_with("~/") ? fs::path(name) : path);
        }
        const fs::path copy = mirrored(path);
        for (const QString& member : namesInSet(path)) {
            files[path.parent_path() / toPath(member)] = copy.parent_path() / toPath(member);
        }
        // A relative name still serves when the result is fetched to the job's folder.
        return copy == mirrored(directory) / name ? name : copy.string();
    }

    std::map<fs::path, fs::path> files;

private:
    const Host* host_;
    fs::path home_;
};

} // namespace

Shipment pack(const Value& header, const Host& host, const fs::path& home,
              const std::vector<const JobKind*>& kinds)
{
    Packer packer(host, home);
    Value packed = header;
    for (const char* key : {"path", "result"}) {
        if (header[key].isText()) {
            packed.set(key, packer.named(header[key].text()).string());
        }
    }
    const auto kind = std::ranges::find(kinds, header["job"]["kind"].textOr(""), &JobKind::name);
    if (kind != kinds.end()) {
        const fs::path directory = header["directory"].textOr("");
        const auto input = [&](const std::string& name) { return packer.input(directory, name); };
        packed.set("job", withPaths((*kind)->schema, header["job"], input));
        packed.set("directory", packer.mirrored(directory).string());
        if (const Value& file = header["arguments"]["file"]; file.isText()) {
            packed.setAt("arguments.file", input(file.text()));
        }
    }
    if (header["op"] == "run") {
        Value::List launcher;
        for (const QString& word : splitWords(host.launcher)) {
            launcher.emplace_back(packer.named(toPath(word)).string());
        }
        packed.set("launcher", launcher);
    }
    return {packed, packer.files};
}

} // namespace trigon::app
