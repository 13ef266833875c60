#pragma once

namespace trigon::app {

class MainWindow;

/// The manual at the current workspace's page, the keys, and About.
void addHelpMenu(MainWindow& window);

} // namespace trigon::app
