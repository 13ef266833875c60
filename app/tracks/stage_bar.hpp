#pragma once

#include "app/tracks/display.hpp"

#include <QTimer>
#include <QWidget>

class QLabel;
class QSlider;
class QToolButton;

namespace trigon::views {
class Segments;
}

namespace trigon::app::tracks {

/// Chooses the stage and the event. Play steps through the stages, and then on to the next event.
class StageBar : public QWidget {
    Q_OBJECT
public:
    explicit StageBar(Display& display);

    [[nodiscard]] int eventIndex() const;

signals:
    void eventChosen();

private:
    void refresh();
    void playOn();

    Display& display_;
    QToolButton* play_;
    views::Segments* stages_;
    QSlider* events_;
    QLabel* label_;
    QTimer player_;
};

} // namespace trigon::app::tracks
