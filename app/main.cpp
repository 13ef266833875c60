#include "app/export/command_line.hpp"
#include "app/shell/appearance.hpp"
#include "app/shell/main_window.hpp"
#include "app/shell/screenshot.hpp"
#include "app/strings.hpp"

#include <QApplication>
#include <QCommandLineParser>

int main(int argc, char** argv)
{
    using namespace trigon::app;

    allowHeadlessExport({argv, static_cast<std::size_t>(argc)});
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("trigon");
    QApplication::setApplicationName("trigon");
    QApplication::setApplicationVersion(TRIGON_VERSION);

    QCommandLineParser parser;
    parser.setApplicationDescription("A workbench for structure in point sets and surfaces.");
    parser.addHelpOption();
    parser.addVersionOption();
    parser.addPositionalArgument("file", "A job, a result, a session or a data file to open.",
                                 "[file]");
    parser.addOption({"run", "Run the job at once."});
    parser.addOption({"screenshot", "Wait for the run, save the window and exit.", "FILE.png"});
    addExportOptions(parser);
    parser.process(application);

    applyAppearance();
    MainWindow window;
    window.setAttribute(Qt::WA_DontShowOnScreen, wantsExport(parser));
    window.show();
    for (const QString& file : parser.positionalArguments()) {
        window.open(toPath(file), parser.isSet("run"));
    }
    if (wantsExport(parser)) {
        return exportAsAsked(window, parser);
    }
    if (parser.isSet("screenshot")) {
        return saveScreenshot(window, parser.value("screenshot"));
    }
    window.startAutosave();
    return QApplication::exec();
}
