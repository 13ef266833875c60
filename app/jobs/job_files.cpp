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
        output.write(QByteArrayView(text).toByteArray()) != std::ssize(text) || !output.commit()) {
        throw Error(fmt::format("{} cannot be written: {}.", file.string(),
                                output.errorString().toStdString()));
    }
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
