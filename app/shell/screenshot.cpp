#include "app/shell/screenshot.hpp"

#include "app/shell/main_window.hpp"
#include "app/strings.hpp"

#include <QApplication>
#include <QEventLoop>
#include <QPainter>
#include <QTimer>

#include <fmt/format.h>

namespace trigon::app {

void waitForQuiet(MainWindow& window, int tenths)
{
    constexpr int tickMilliseconds = 100;
    QEventLoop loop;
    QTimer clock;
    int quiet = 0;
    QObject::connect(&clock, &QTimer::timeout, &loop, [&] {
        const Workspace* workspace = window.currentWorkspace();
        const bool busy =
            window.engine().answering() || (workspace != nullptr && workspace->busy());
        quiet = busy ? 0 : quiet + 1;
        if (quiet == tenths) {
            loop.quit();
        }
    });
    clock.start(tickMilliseconds);
    loop.exec();
}

void checkNothingFailed(const MainWindow& window)
{
    const Workspace* workspace = window.currentWorkspace();
    if (workspace != nullptr && workspace->document().problem()) {
        const auto& [key, reason] = *workspace->document().problem();
        throw InputError((key.empty() ? reason : qString(key) + ": " + reason).toStdString());
    }
    if (!window.notice().isEmpty()) {
        throw Error(window.notice().toStdString());
    }
}

int exitStatusOf(const std::function<void()>& action)
{
    try {
        action();
        return 0;
    } catch (const std::exception& error) {
        fmt::print(stderr, "{}\n", error.what());
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}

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
    return exitStatusOf([&] {
        waitForQuiet(window);
        if (!pictureOf(window).save(file)) {
            throw Error(fmt::format("The screenshot cannot be saved as {}.", file.toStdString()));
        }
        checkNothingFailed(window);
    });
}

} // namespace trigon::app
