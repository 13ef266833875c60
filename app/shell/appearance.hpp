#pragma once

#include <cstdint>

namespace trigon::views {
struct Theme;
}

namespace trigon::app {

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

/// Gives the application its style, font and icon, and the theme that the user last chose.
void applyAppearance();

[[nodiscard]] ThemeChoice chosenTheme();
/// Switches every window and view, and is remembered.
void chooseTheme(ThemeChoice choice);
/// The same for now only.
void showTheme(const views::Theme& theme);

} // namespace trigon::app
