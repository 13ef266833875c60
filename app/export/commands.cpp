#include "app/export/commands.hpp"

#include "app/client/engine_client.hpp"
#include "app/client/hosts.hpp"
#include "app/jobs/job_files.hpp"
#include "app/shell/workspace.hpp"
#include "app/strings.hpp"
#include "core/toml.hpp"
#include "views/remember.hpp"
#include "views/view.hpp"

#include <QCryptographicHash>
#include <QSplitter>

namespace trigon::app {
namespace {

QString shellWord(QString word)
{
    const bool plain = std::ranges::all_of(word, [](QChar letter) {
        return letter.isLetterOrNumber() || QStringView(u"/._-=").contains(letter);
    });
    return plain ? word : '\'' + word.replace('\'', "'\\''") + '\'';
}

QString pathWord(const std::filesystem::path& path)
{
    const QString word = qString(path.string());
    return shellWord(word.startsWith('-') ? "./" + word : word);
}

QStringList programWords(const Place& place)
{
    if (const std::optional<Host> host = savedHost(place.host)) {
        QStringList words = splitWords(host->launcher) << host->engine;
        for (QString& word : words) {
            word = word.startsWith("~/") ? "~/" + shellWord(word.mid(2)) : shellWord(word);
        }
        return words;
    }
    if (place.ranks > 1) {
        return {"mpirun", "-np", QString::number(place.ranks), "trigon-engine"};
    }
    return {"trigon-engine"};
}

QString engineCommand(const std::filesystem::path& file, const EngineClient& engine)
{
    QStringList words = programWords(engine.place());
    words << "run" << pathWord(file) << "-o" << pathWord(file.stem().concat(".result.h5"));
    if (engine.device() != "auto") {
        words << "--device" << qString(engine.device());
    }
    return words.join(' ');
}

/// Each job has a folder of its own, so that a command copied earlier keeps its meaning.
std::filesystem::path keepCopy(Job job, const QString& title)
{
    const std::filesystem::path jobs = userFolder() / "jobs";
    job.values = relocated(job.kind->schema, job.values, job.directory, jobs / "any");
    const std::string text = job.toml();
    const std::filesystem::path folder =
        jobs /
        QCryptographicHash::hash(text, QCryptographicHash::Sha1).toHex().left(10).toStdString();
    const std::filesystem::path file = folder / toPath(title + ".toml").filename();
    std::filesystem::create_directories(folder);
    writeTextFile(file, text);
    return file;
}

QString showOption(const std::string& key, const Value& value)
{
    const bool bare = value.isText() && parseTomlValue(value.text()) == value;
    return "--show " + shellWord(qString(key + '=' + (bare ? value.text() : toTomlValue(value))));
}

/// What a view's display has that a new view's lacks.
QStringList optionsFor(const views::View& view)
{
    const Value plain = parseToml("zoom = [0.0, 0.0, 1.0, 1.0]\nbrightness = 1.0\n"
                                  "x_scale = 'auto'\ny_scale = 'auto'");
    const Value display = view.display();
    QStringList options;
    for (const auto& [key, value] : display.table()) {
        if (value != plain[key] && (key != "colours" || view.colourValues().size() > 0)) {
            options << showOption(key, value);
        }
    }
    return options;
}

} // namespace

QString commandFor(const JobDocument& document, const EngineClient& engine)
{
    return engineCommand(
        document.file().empty() ? toPath(document.title() + ".toml") : document.file(), engine);
}

QString runnableCommandFor(const JobDocument& document, const EngineClient& engine)
{
    if (!document.job()) {
        throw InputError("The job cannot run as it is, so there is no command for it.");
    }
    return engineCommand(
        document.unsaved() ? keepCopy(*document.job(), document.title()) : document.file(), engine);
}

QString exportCommand(const Workspace& workspace, const QString& name, const Views& views,
                      const ExportSettings& settings)
{
    const std::optional<Job>& job =
        workspace.shownJob() ? workspace.shownJob() : workspace.document().job();
    if (!job || views.isEmpty()) {
        throw InputError("There is nothing to export yet.");
    }
    QStringList words{"trigon",
                      workspace.shownResult().empty()
                          ? pathWord(keepCopy(*job, workspace.document().title())) + " --run"
                          : pathWord(workspace.shownResult())};
    const std::filesystem::path file = std::filesystem::absolute(settings.file);
    words << "--view" << shellWord(name) << "--export"
          << pathWord(settings.format == Format::Frames ? file / "" : file);
    for (const auto* setting : workspace.findChildren<views::Setting*>()) {
        if (const Value value = setting->value();
            isChoice(*setting) && !value.isNull() && value != "") {
            words << showOption(setting->name(), value);
        }
    }
    if (settings.isData()) {
        return words.join(' ');
    }
    if (views.size() == 1) {
        words << optionsFor(*views.front());
    }
    const ExportSettings usual;
    const std::array<std::pair<bool, QString>, 6> options{
        {{true, QString("--size %1x%2").arg(settings.size.width()).arg(settings.size.height())},
         {settings.textScale != usual.textScale,
          QString("--text %1").arg(100 * settings.textScale)},
         {settings.framesPerSecond != usual.framesPerSecond,
          QString("--fps %1").arg(settings.framesPerSecond)},
         {!settings.light && views.front()->theme().dark, "--dark"},
         {!settings.titles, "--no-titles"},
         {settings.selection, "--selection"}}};
    for (const auto& [needed, option] : options) {
        if (needed) {
            words << option;
        }
    }
    return words.join(' ');
}

bool isChoice(const views::Setting& setting)
{
    const QObject* owner = setting.parent();
    return qobject_cast<const QSplitter*>(owner) == nullptr &&
           qobject_cast<const views::View*>(owner) == nullptr;
}

} // namespace trigon::app
