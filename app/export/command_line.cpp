#include "app/export/command_line.hpp"

#include "app/export/commands.hpp"
#include "app/export/exporter.hpp"
#include "app/session/display_state.hpp"
#include "app/shell/appearance.hpp"
#include "app/shell/main_window.hpp"
#include "app/shell/screenshot.hpp"
#include "app/strings.hpp"
#include "core/toml.hpp"
#include "views/remember.hpp"

#include <QCommandLineParser>
#include <QEventLoop>

#include <fmt/ranges.h>

namespace trigon::app {
namespace {

/// The layout of "all" views, and the proportions of its parts, do not depend on the screen.
constexpr QSize windowSize{1600, 1000};

double numberIn(const QString& text, const char* option, double least, double most)
{
    bool isNumber = false;
    const double number = text.toDouble(&isNumber);
    if (!isNumber || !(number >= least && number <= most)) {
        throw InputError(fmt::format("--{}: \"{}\" is no number from {} to {}.", option,
                                     text.toStdString(), least, most));
    }
    return number;
}

ExportSettings settingsFor(const QString& file, const QCommandLineParser& parser)
{
    const std::optional<Format> format = formatOf(file);
    if (!format) {
        throw InputError(fmt::format("{} names no format. End it in .png, .svg, .pdf, .csv, .vtp, "
                                     ".vtr or .mp4, or in / for a folder of movie frames.",
                                     file.toStdString()));
    }
    ExportSettings settings{*format, toPath(file)};
    if (parser.isSet("size")) {
        const QStringList sides = parser.value("size").toLower().split('x');
        if (sides.size() != 2) {
            throw InputError("--size takes a width and a height, such as 1600x1200.");
        }
        const auto side = [&](int index) {
            return numberIn(sides[index], "size", settings.shortestSide(), settings.longestSide());
        };
        settings.size = settings.isData() ? QSizeF() : QSizeF{side(0), side(1)};
    }
    settings.textScale = numberIn(parser.value("text"), "text", 50, 300) / 100;
    settings.framesPerSecond = static_cast<int>(numberIn(parser.value("fps"), "fps", 1, 60));
    settings.light = !parser.isSet("dark");
    settings.titles = !parser.isSet("no-titles");
    settings.selection = parser.isSet("selection");
    return settings;
}

/// The values of --show: those of views, or else those of the workspace.
Value shownValues(const QCommandLineParser& parser, const Exporter& exporter, bool ofViews)
{
    std::vector<std::string> known;
    for (const auto* view : exporter.workspace().findChildren<views::View*>()) {
        const Value display = view->display();
        std::ranges::copy_if(
            display.table() | std::views::keys, std::back_inserter(known),
            [&](const std::string& key) { return std::ranges::count(known, key) == 0; });
    }
    const auto viewKeys = std::ssize(known);
    for (const auto* setting : exporter.workspace().findChildren<views::Setting*>()) {
        known.push_back(setting->name());
    }
    Value values;
    for (const QString& option : parser.values("show")) {
        const QString key = option.section('=', 0, 0).trimmed();
        const std::string name = key.section('.', 0, 0).toStdString();
        const auto found = std::ranges::find(known, name);
        if (found == known.end() || !option.contains('=')) {
            throw InputError(fmt::format(
                "--show {}: expected KEY=VALUE with a key that --list prints. {}",
                option.toStdString(), found == known.end() ? suggestName(name, known) : ""));
        }
        if ((found - known.begin() < viewKeys) == ofViews) {
            values.setAt(key.toStdString(), parseTomlValue(option.section('=', 1).toStdString()));
        }
    }
    return values;
}

Views viewsNamed(const QString& name, const Exporter& exporter, const ExportSettings& settings)
{
    Views all = exporter.views();
    std::vector<std::string> known;
    for (views::View* view : all) {
        if (exporter.nameOf(*view) == name) {
            return {view};
        }
        known.push_back(exporter.nameOf(*view).toStdString());
    }
    if (all.isEmpty()) {
        throw InputError("There is nothing to export. Give a result, or a job and --run.");
    }
    if (name != "all") {
        throw InputError(fmt::format("No view \"{}\" is on show. {}", name.toStdString(),
                                     suggestName(name.toStdString(), known)));
    }
    if (settings.isData() && all.size() > 1) {
        throw InputError(fmt::format("Data come from one view. Choose with --view: {}.",
                                     fmt::join(known, ", ")));
    }
    return all;
}

void list(const Exporter& exporter)
{
    fmt::println("Views, for --view:");
    for (const views::View* view : exporter.views()) {
        fmt::println("  {:<20} {}", exporter.nameOf(*view).toStdString(),
                     (view->title() + "  " + view->detail()).trimmed().toStdString());
    }
    fmt::println("Choices, for --show:");
    for (const auto* setting : exporter.workspace().findChildren<views::Setting*>()) {
        if (isChoice(*setting)) {
            const Value value = setting->value();
            fmt::println("  {:<20} {}", setting->name(), value.isNull() ? "" : toTomlValue(value));
        }
    }
}

void finish(const ExportTask& task)
{
    QEventLoop loop;
    QString message;
    QObject::connect(&task, &ExportTask::ended, &loop,
                     [&](ExportTask::Outcome outcome, const QString& text) {
                         message = text;
                         loop.exit(outcome == ExportTask::Outcome::Saved ? 0 : 1);
                     });
    if (loop.exec() != 0) {
        throw Error(message.toStdString());
    }
    fmt::println("{}", message.toStdString());
}

void exportFrom(MainWindow& window, const QCommandLineParser& parser)
{
    const QStringList files = parser.values("export");
    const QStringList names = parser.values("view");
    if (names.size() > 1 && names.size() != files.size()) {
        throw InputError("Give one --view for all exports, or one for each.");
    }
    std::vector<ExportSettings> wanted;
    for (const QString& file : files) {
        wanted.push_back(settingsFor(file, parser));
    }
    if (parser.isSet("dark")) {
        showTheme(views::darkTheme());
    }
    window.resize(windowSize);
    waitForQuiet(window);
    Workspace* workspace = window.currentWorkspace();
    if (workspace == nullptr) {
        throw InputError(window.notice().isEmpty()
                             ? "Give a result, a session or a job to export from."
                             : window.notice().toStdString());
    }
    // A result can be drawn although the inputs of its job are gone.
    if (!workspace->shownJob() || !window.notice().isEmpty()) {
        checkNothingFailed(window);
    }

    Exporter& exporter = Exporter::of(*workspace);
    if (const Value choices = shownValues(parser, exporter, false); !choices.isNull()) {
        Value display = workspace->display().values();
        for (const auto& [name, value] : choices.table()) {
            display.set(name, value);
        }
        workspace->display().hold(display);
        waitForQuiet(window);
    }
    workspace->display().release();
    if (parser.isSet("list")) {
        list(exporter);
    }
    for (qsizetype index = 0; const ExportSettings& settings : wanted) {
        const Views views = viewsNamed(names.value(index++, names.front()), exporter, settings);
        for (views::View* view : views) {
            view->restoreDisplay(shownValues(parser, exporter, true));
        }
        waitForQuiet(window, 1);
        finish(exporter.start(views, settings));
    }
}

} // namespace

void allowHeadlessExport(std::span<char* const> arguments)
{
    const bool exports = std::ranges::any_of(arguments, [](std::string_view argument) {
        return argument.starts_with("--export") || argument == "--list";
    });
    if (exports && std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                       qEnvironmentVariableIsEmpty)) {
        qputenv("QT_QPA_PLATFORM", "offscreen");
        // That platform remarks on each thing that it cannot do with a window.
        qInstallMessageHandler([](QtMsgType, const QMessageLogContext&, const QString& text) {
            if (!text.startsWith("This plugin does not support")) {
                fmt::println(stderr, "{}", text.toStdString());
            }
        });
    }
}

void addExportOptions(QCommandLineParser& parser)
{
    parser.addOptions({
        {"export",
         "Save a .png, .svg, .pdf, .csv, .vtp, .vtr, .mp4 or a folder/ of frames, without a "
         "window. May be repeated.",
         "FILE"},
        {"view", "The view to export: once, or once for each export.", "NAME", "all"},
        {"show", "A choice of display, such as quantity=zeta or colours.map=inferno.", "KEY=VALUE"},
        {"list", "Print the views and the choices of display."},
        {"size", "Of a figure: millimetres for SVG and PDF, else pixels.", "WxH"},
        {"text", "The size of a figure's type.", "PERCENT", "100"},
        {"fps", "A movie's frames a second.", "N",
         QString::number(ExportSettings().framesPerSecond)},
        {"dark", "Give figures a dark background."},
        {"no-titles", "Leave out the views' titles."},
        {"selection", "Show what is picked, and faint neighbouring curves."},
    });
}

bool wantsExport(const QCommandLineParser& parser)
{
    return parser.isSet("export") || parser.isSet("list");
}

int exportAsAsked(MainWindow& window, const QCommandLineParser& parser)
{
    return exitStatusOf([&] { exportFrom(window, parser); });
}

} // namespace trigon::app
