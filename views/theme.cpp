#include "views/theme.hpp"

#include <QFontDatabase>
#include <QWidget>

#include <cmath>

namespace trigon::views {

QColor Theme::seriesColour(int index) const
{
    return series.at(static_cast<std::size_t>(index) % series.size());
}

QPalette Theme::palette() const
{
    QPalette palette(surface, window);
    for (const auto role :
         {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
        palette.setColor(role, text);
        palette.setColor(QPalette::Disabled, role, blend(mutedText, window, 0.35));
    }
    palette.setColor(QPalette::Base, surface);
    palette.setColor(QPalette::AlternateBase, blend(surface, window, 0.6));
    palette.setColor(QPalette::ToolTipBase, surface);
    palette.setColor(QPalette::PlaceholderText, mutedText);
    palette.setColor(QPalette::Mid, border);
    palette.setColor(QPalette::Midlight, grid);
    palette.setColor(QPalette::Accent, accent);
    palette.setColor(QPalette::Highlight, accent);
    palette.setColor(QPalette::HighlightedText, onAccent);
    palette.setColor(QPalette::Link, accent);
    palette.setColor(QPalette::LinkVisited, accent);
    return palette;
}

const Theme& lightTheme()
{
    static const Theme theme{
        .dark = false,
        .window = 0xf1f3f6,
        .surface = 0xffffff,
        .border = 0xc9ced7,
        .grid = 0xe7eaef,
        .text = 0x1b2029,
        .mutedText = 0x596273,
        .accent = 0x1a62c6,
        .onAccent = 0xffffff,
        .success = 0x17753c,
        .warning = 0x8f5a00,
        .error = 0xc22a2a,
        .selection = 0xd81b7a,
        .amongPoints = 0x008a66,
        .series = {0x1a62c6, 0xd55e00, 0x008a66, 0x9a4fb8, 0xa67c00, 0x2596be, 0x8c564b, 0x596273},
    };
    return theme;
}

const Theme& darkTheme()
{
    static const Theme theme{
        .dark = true,
        .window = 0x1b1f27,
        .surface = 0x11141a,
        .border = 0x39404d,
        .grid = 0x232833,
        .text = 0xe4e8ef,
        .mutedText = 0x9aa4b5,
        .accent = 0x62a8ff,
        .onAccent = 0x0b1220,
        .success = 0x5bc98a,
        .warning = 0xf0b84d,
        .error = 0xff8078,
        .selection = 0xff5fae,
        .amongPoints = 0x6fdcf0,
        .series = {0x62a8ff, 0xff9a4d, 0x3ecfa0, 0xc792ea, 0xe8d15a, 0x6fdcf0, 0xd9a08f, 0x9aa4b5},
    };
    return theme;
}

const Theme& paperTheme()
{
    static const Theme theme = [] {
        Theme paper = lightTheme();
        paper.text = Qt::black;
        paper.mutedText = 0x30353d;
        paper.border = 0x6a717d;
        return paper;
    }();
    return theme;
}

const Theme& themeOf(const QWidget& widget)
{
    // A style sheet may make a background transparent, but the text always stands out from it.
    const bool lightText =
        widget.palette().color(QPalette::Active, QPalette::Text).lightness() > 127;
    return lightText ? darkTheme() : lightTheme();
}

QFont interfaceFont()
{
    [[maybe_unused]] static const std::array loaded{
        QFontDatabase::addApplicationFont(":/fonts/DejaVuSans.ttf"),
        QFontDatabase::addApplicationFont(":/fonts/DejaVuSans-Bold.ttf")};
    return {"DejaVu Sans", 9};
}

QColor blend(const QColor& from, const QColor& to, double share)
{
    const auto mix = [share](int a, int b) {
        return static_cast<int>(std::lround(std::lerp(a, b, share)));
    };
    return {mix(from.red(), to.red()), mix(from.green(), to.green()), mix(from.blue(), to.blue())};
}

QColor withOpacity(QColor colour, double opacity)
{
    colour.setAlphaF(static_cast<float>(opacity));
    return colour;
}

} // namespace trigon::views
