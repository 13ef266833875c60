#include "app/client/hosts.hpp"

#include "app/strings.hpp"

#include <QRegularExpression>
#include <QSettings>

namespace trigon::app {
namespace {

constexpr const char* hostsSetting = "hosts";

/// `ssh` hands its command to a login shell. Backslashes mean the same in sh, csh and fish, which
/// quotes do not. A leading "~/" keeps its meaning.
QString escapedForShell(QString path)
{
    static const QRegularExpression special(R"((?!^~/)([^\w/.\-\x{80}-\x{10FFFF}]))");
    return path.replace(special, R"(\\1)");
}

} // namespace

QString Host::fault() const
{
    if (name.isEmpty() || name.contains('/')) {
        return "A host needs a name, without slashes.";
    }
    if (address.isEmpty() || address.startsWith('-') || address.contains(' ')) {
        return "The address is one word, such as user@machine. Options have a field of their own.";
    }
    if (engine.isEmpty() || engine.startsWith('-') || engine.contains('\n')) {
        return "Give the name or the path of trigon-engine on the host.";
    }
    return folder.isEmpty() ? "Give a folder for results on the host." : "";
}

QStringList Host::sshCommand() const
{
    // Of two values for an option `ssh` takes the first, so the user's own win.
    QStringList command = QStringList{"ssh"} + splitWords(sshOptions) + QStringList{"-T", "-x"};
    for (const char* option :
         {"BatchMode=yes", "ClearAllForwardings=yes", "RemoteCommand=none", "LogLevel=ERROR",
          "ConnectTimeout=15", "ServerAliveInterval=5", "ServerAliveCountMax=3"}) {
        command << "-o" << option;
    }
    return command << "--" << address << escapedForShell(engine) + " serve";
}

std::filesystem::path Host::rootFolder() const
{
    return toPath(folder.startsWith("~/") || folder == "~" ? QString() : "~") / toPath(folder);
}

std::vector<Host> savedHosts()
{
    QSettings settings;
    std::vector<Host> hosts(static_cast<std::size_t>(settings.beginReadArray(hostsSetting)));
    for (int index = 0; Host& host : hosts) {
        settings.setArrayIndex(index++);
        host = {settings.value("name").toString(),
                settings.value("address").toString(),
                settings.value("engine", host.engine).toString(),
                settings.value("launcher").toString(),
                settings.value("folder", host.folder).toString(),
                settings.value("sshOptions").toString(),
                settings.value("sendsInputs", true).toBool()};
    }
    std::erase_if(hosts, [](const Host& host) { return !host.fault().isEmpty(); });
    return hosts;
}

std::optional<Host> savedHost(const QString& name)
{
    const std::vector<Host> hosts = savedHosts();
    const auto host = std::ranges::find(hosts, name, &Host::name);
    return host == hosts.end() ? std::nullopt : std::optional(*host);
}

void saveHosts(const std::vector<Host>& hosts)
{
    QSettings settings;
    settings.remove(hostsSetting);
    settings.beginWriteArray(hostsSetting);
    for (int index = 0; const Host& host : hosts) {
        settings.setArrayIndex(index++);
        settings.setValue("name", host.name);
        settings.setValue("address", host.address);
        settings.setValue("engine", host.engine);
        settings.setValue("launcher", host.launcher);
        settings.setValue("folder", host.folder);
        settings.setValue("sshOptions", host.sshOptions);
        settings.setValue("sendsInputs", host.sendsInputs);
    }
    settings.endArray();
}

QStringList splitWords(const QString& line)
{
    QStringList words;
    bool inWord = false;
    QChar quote;
    for (const QChar letter : line) {
        if (quote.isNull() && letter.isSpace()) {
            inWord = false;
            continue;
        }
        if (!std::exchange(inWord, true)) {
            words.emplace_back();
        }
        if (letter == quote) {
            quote = {};
        } else if (quote.isNull() && (letter == '"' || letter == '\'')) {
            quote = letter;
        } else {
            words.back() += letter;
        }
    }
    return words;
}

std::filesystem::path remotePath(const QString& host, const std::filesystem::path& path)
{
    return host.isEmpty() ? path : toPath(qString(remoteMark) + host) / path.relative_path();
}

QString hostOf(const std::filesystem::path& path)
{
    return isRemote(path) ? qString(path.native().substr(remoteMark.size())).section('/', 0, 0)
                          : QString();
}

std::filesystem::path pathOnHost(const std::filesystem::path& path)
{
    if (!isRemote(path)) {
        return path;
    }
    const QString rest = qString(path.native()).section('/', 2);
    return toPath(rest.section('/', 0, 0) == "~" ? rest : '/' + rest);
}

} // namespace trigon::app
