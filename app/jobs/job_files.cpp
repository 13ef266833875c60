#include "app/jobs/job_files.hpp"

#include "app/strings.hpp"
#include "core/error.hpp"

#include <QSaveFile>
#include <QSettings>
#include <QStandardPaths>

#include <fmt/format.h>

namespace trigon::app {
namespace {

constexpr const char* resultsSetting = "resultsFolder";

} // namespace

void writeTextFile(const std::filesystem::path& file, std::string_view text)
{
    QSaveFile output(qString(file.string()));
    if (!output.open(QIODevice::WriteOnly) ||
        output.write(QByteArrayView(text).toByteArray()) < 0 || !output.commit()) {
        throw Error(fmt::format("{} cannot be written: {}.", file.string(),
                                output.errorString().toStdString()));
    }
}

std::string pathFrom(const std::filesystem::path& directory, const std::filesystem::path& file)
{
    const std::filesystem::path relative = file.lexically_relative(directory);
    return relative.empty() || *relative.begin() == ".." ? file : relative;
}

Value withPaths(const Field& field, const Value& values,
                const std::function<std::string(const std::string&)>& change)
{
    if (field.type == FieldType::Path && values.isText()) {
        return change(values.text());
    }
    if (field.type == FieldType::List && !values.isList()) {
        return withPaths(field.children.front(), values, change);
    }
    if (field.type == FieldType::List) {
        Value::List items;
        for (const Value& item : values.list()) {
            items.push_back(withPaths(field.children.front(), item, change));
        }
        return items;
    }
    Value changed = values;
    if (values.isTable()) {
        for (const auto& [key, value] : values.table()) {
            if (const Field* member = field.find(key)) {
                changed.set(key, withPaths(*member, value, change));
            }
        }
    }
    return changed;
}

Value relocated(const Field& field, const Value& values, const std::filesystem::path& from,
                const std::filesystem::path& to)
{
    return withPaths(field, values, [&](const std::string& name) {
        return pathFrom(to, (from / name).lexically_normal());
    });
}

std::filesystem::path userFolder()
{
    return toPath(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation)) / "trigon";
}

std::filesystem::path resultsFolder()
{
    const QString chosen = QSettings().value(resultsSetting).toString();
    return chosen.isEmpty() ? userFolder() / "results" : toPath(chosen);
}

void setResultsFolder(const std::filesystem::path& folder)
{
    QSettings().setValue(resultsSetting, qString(folder.string()));
}

} // namespace trigon::app
