#include "app/shell/appearance.hpp"
#include "support/registry.hpp"

#include <QApplication>
#include <QTemporaryDir>

#include <fmt/format.h>

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        fmt::println("SKIP: the window tests need a display. Install xvfb and use ./run test.");
        return trigon::test::skipStatus;
    }
    // The user's settings, results and tuning are neither read nor changed.
    const QTemporaryDir home;
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME"}) {
        qputenv(variable, home.filePath(variable).toUtf8());
    }
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    const QApplication application(argc, argv);
    QApplication::setOrganizationName("trigon");
    QApplication::setApplicationName("trigon");
    trigon::app::applyAppearance();
    return trigon::test::runTests();
}
