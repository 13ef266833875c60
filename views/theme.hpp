#pragma once

#include <QColor>
#include <QFont>
#include <QPalette>

#include <array>

class QWidget;

namespace trigon::views {

/// The colours of the window. Every text colour, `accent` to `error` included, has a contrast of
/// at least 4.5:1 on both `window` and `surface`.
struct Theme {
    bool dark = false;
    QColor window;  ///< behind the panels
    QColor surface; ///< fields, cards and plots
    QColor border;
    QColor grid;
    QColor text;
    QColor mutedText;
    QColor accent;
    QColor onAccent; ///< text on `accent`
    QColor success;
    QColor warning;
    QColor error;
    QColor selection;             ///< marks what is picked, in every view
    QColor amongPoints;           ///< for shapes in a point cloud, whose colours leave it free
    std::array<QColor, 8> series; ///< for curves; distinct to colour-blind eyes too

    [[nodiscard]] QColor seriesColour(int index) const;
    /// Setting this on the application, or on any ancestor of a view, switches the view's theme.
    [[nodiscard]] QPalette palette() const;
};

const Theme& lightTheme();
const Theme& darkTheme();
/// The light theme with black type and firm frames, for print.
const Theme& paperTheme();
/// The theme that matches the widget's palette. Read it again on `QEvent::PaletteChange`.
const Theme& themeOf(const QWidget& widget);

/// The bundled DejaVu Sans, which has the Greek letters and superscripts that labels need.
QFont interfaceFont();

/// `from` at share 0, `to` at share 1.
QColor blend(const QColor& from, const QColor& to, double share);
QColor withOpacity(QColor colour, double opacity);

} // namespace trigon::views
