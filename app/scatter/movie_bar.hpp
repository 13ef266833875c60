#pragma once

#include "app/shell/player.hpp"

#include <QWidget>

class QLabel;

namespace trigon::app::scatter {

/// Steps or plays through the frames of a scan. It hides while there is only one.
class MovieBar : public QWidget {
    Q_OBJECT
public:
    /// `setting` names the current frame in a session.
    explicit MovieBar(const std::string& setting);

    /// One label for each frame. The current frame stays if it can.
    void setFrames(const QStringList& labels);
    [[nodiscard]] int current() const;

signals:
    void moved();

private:
    PlayButton* button_;
    TimeSlider* slider_;
    QLabel* label_;
    QStringList labels_;
};

} // namespace trigon::app::scatter
