#include "support/registry.hpp"
#include "views/graphics.hpp"
#include "views/theme.hpp"

#include <QApplication>

int main(int argc, char** argv)
{
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY")) {
        return trigon::test::skipStatus;
    }
    trigon::views::prepareGraphics();
    const QApplication application(argc, argv);
    QApplication::setFont(trigon::views::interfaceFont());
    QApplication::setPalette(trigon::views::lightTheme().palette());
    return trigon::test::runTests();
}
