#pragma once

#include <QPixmap>

#include <functional>

namespace trigon::app {

class MainWindow;

/// With its open dialogs on top.
QPixmap pictureOf(MainWindow& window);

/// Until the window has had nothing to compute or draw for so many tenths of a second. The default
/// is longer than any pause between one request and the next that it leads to.
void waitForQuiet(MainWindow& window, int tenths = 10);
/// Throws `InputError` if the job was refused, and `Error` if the banner says anything.
void checkNothingFailed(const MainWindow& window);
/// Runs it and gives an exit status, as the engine's: 2 if input was refused, 1 if anything else
/// went wrong, with the reason on standard error.
int exitStatusOf(const std::function<void()>& action);

/// Waits for quiet and saves the window's picture. Returns an exit status.
int saveScreenshot(MainWindow& window, const QString& file);

} // namespace trigon::app
