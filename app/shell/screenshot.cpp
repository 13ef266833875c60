#include "app/shell/screenshot.hpp"

#include "app/shell/main_window.hpp"
#include "app/strings.hpp"

#include <QApplication>
#include <QEventLoop>
#include <QPainter>
#include <QTimer>

#include <fmt/format.h>

namespace trigon::app {
namespace {

constexpr int tickMilliseconds = 100;
/// Longer than any pause between one request and the next that it leads to.
constexpr int quietTicks = 10;

void waitForQuiet(MainWindow& window)
{
    QEventLoop loop;
    QTimer clock;
    int quiet = 0;
    QObject::connect(&clock, &QTimer::timeout, &loop, [&] {
        const Workspace* workspace = window.currentWorkspace();
        const bool busy =
            window.engine().answering() || (workspace != nullptr && workspace->busy());
        quiet = busy ? 0 : quiet + 1;
        if (quiet == quietTicks) {
            loop.quit();
        }
    });
    clock.start(tickMilliseconds);
    loop.exec();
}

int complain(const QString& text, int status)
{
    fmt::print(stderr, "{}\n", text.toStdString());
    return status;
}

} // namespace

QPixmap pictureOf(MainWindow& window)
{
    QPixmap picture = window.grab();
    QPainter painter(&picture);
    for (QWidget* dialog : QApplication::topLevelWidgets()) {
        if (dialog != &window && dialog->isVisible()) {
            QRect place = dialog->rect();
            place.moveCenter(window.rect().center());
            painter.fillRect(window.rect(), QColor(0, 0, 0, 70));
            painter.drawPixmap(place, dialog->grab());
        }
    }
    return picture;
}

int saveScreenshot(MainWindow& window, const QString& file)
{
    waitForQuiet(window);
    if (!pictureOf(window).save(file)) {
        return complain("The screenshot cannot be saved as " + file + '.', 1);
    }
    const Workspace* workspace = window.currentWorkspace();
    if (workspace != nullptr && workspace->document().problem()) {
        const auto& [key, reason] = *workspace->document().problem();
        return complain(key.empty() ? reason : qString(key) + ": " + reason, 2);
    }
    return window.notice().isEmpty() ? 0 : complain(window.notice(), 1);
}

} // namespace trigon::app
