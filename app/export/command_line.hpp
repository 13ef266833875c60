#pragma once

#include <span>

class QCommandLineParser;

namespace trigon::app {

class MainWindow;

/// Before the application exists: without a display, an export draws off screen.
void allowHeadlessExport(std::span<char* const> arguments);
void addExportOptions(QCommandLineParser& parser);
[[nodiscard]] bool wantsExport(const QCommandLineParser& parser);

/// Waits until the window has nothing left to compute, and does what the options ask. Returns an
/// exit status, as the engine's, with the reason on standard error.
int exportAsAsked(MainWindow& window, const QCommandLineParser& parser);

} // namespace trigon::app
