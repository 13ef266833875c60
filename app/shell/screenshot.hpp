#pragma once

#include <QPixmap>

namespace trigon::app {

class MainWindow;

/// With its open dialogs on top.
QPixmap pictureOf(MainWindow& window);

/// Waits until the window has nothing left to compute or draw, and saves its picture. Returns an
/// exit status, as the engine's: 2 if the job was refused, 1 if anything else went wrong, with the
/// reason on standard error.
int saveScreenshot(MainWindow& window, const QString& file);

} // namespace trigon::app
