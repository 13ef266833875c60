#include "app/shell/examples.hpp"

#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "core/toml.hpp"

#include <QDir>

namespace trigon::app {
namespace {

constexpr const char* resourceFolder = ":/examples";

QByteArray bytesOf(const QString& name)
{
    QFile file(QDir(resourceFolder).filePath(name));
    return file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
}

Example readExample(const QString& name)
{
    const QByteArray toml = bytesOf(name + ".toml");
    QStringList comments;
    for (const QString& line : QString::fromUtf8(toml).split('\n')) {
        if (!line.startsWith("# ")) {
            break;
        }
        comments.append(line.mid(2).trimmed());
    }
    return {name, comments.value(0, name), comments.mid(1).join(' '),
            parseToml(toml.toStdString(), name.toStdString())};
}

} // namespace

std::vector<Example> examples()
{
    std::vector<Example> found;
    for (const QFileInfo& file : QDir(resourceFolder).entryInfoList({"*.toml"})) {
        found.push_back(readExample(file.completeBaseName()));
    }
    const QStringList order = QString::fromUtf8(bytesOf("order.txt")).split('\n');
    std::ranges::stable_sort(found, {}, [&](const Example& example) {
        return std::ranges::find(order, example.name) - order.begin();
    });
    return found;
}

std::filesystem::path unpackExamples()
{
    std::filesystem::path folder = userFolder() / "examples";
    for (const QFileInfo& file : QDir(resourceFolder).entryInfoList(QDir::Files)) {
        if (file.suffix() != "toml" && file.suffix() != "png" && file.fileName() != "order.txt") {
            QDir(folder).mkpath(".");
            writeTextFile(folder / toPath(file.fileName()), bytesOf(file.fileName()).toStdString());
        }
    }
    return folder;
}

} // namespace trigon::app
