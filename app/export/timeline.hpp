#pragma once

#include <QString>

class QAbstractButton;
class QLabel;
class QSlider;
class QWidget;

namespace trigon::app {

/// Declares a slider that steps through time or a scan. Its workspace then offers a movie, and
/// holds its colour limits while `play` is checked. `label` says what is on show; positions with
/// the same label are one frame. Both may be null.
void markTimeline(QSlider& slider, QLabel* label, QAbstractButton* play);

/// A marked slider.
struct Timeline {
    QSlider* slider = nullptr;
    QLabel* label = nullptr;
    QAbstractButton* play = nullptr;

    /// The first in `root` that is showing and can move. Its slider is null if there is none.
    static Timeline in(const QWidget& root);
    [[nodiscard]] QString text() const;
};

/// For all views in `root`.
void holdColourLimits(const QWidget& root, bool hold);

} // namespace trigon::app
