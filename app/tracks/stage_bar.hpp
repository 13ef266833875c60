#pragma once

#include "app/shell/player.hpp"
#include "app/tracks/display.hpp"

#include <QWidget>

class QLabel;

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
    PlayButton* play_;
    views::Segments* stages_;
    TimeSlider* events_;
    QLabel* label_;
};

} // namespace trigon::app::tracks
