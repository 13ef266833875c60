#pragma once

#include "app/shell/player.hpp"

#include <QElapsedTimer>
#include <QWidget>

#include <optional>

class QLabel;

namespace trigon::app::simulate {

/// Play, a slider in ln a from a run's start to its end, and the redshift on show.
class TimelineBar : public QWidget {
    Q_OBJECT
public:
    TimelineBar();

    /// The slider cannot pass `reached`. All are in ln a.
    void setSpan(double start, double reached, double end);
    /// Within the span that has been set.
    void markOutputs(const std::vector<double>& redshifts);
    void setShownRedshift(double redshift);
    /// Stops playing, and follows the newest frame again. It does not emit.
    void followNewest();

signals:
    /// Nothing stands for the newest frame, now and as the run goes on.
    void timeChosen(std::optional<double> time);

private:
    [[nodiscard]] int positionOf(double time) const;
    void choose(int position);
    void setPlaying(bool playing);
    void playOn();

    PlayButton* play_;
    TimeSlider* slider_;
    QLabel* redshift_;
    double start_ = 0;
    double end_ = 0;
    int reached_ = 0;
    bool following_ = true;
    QElapsedTimer sinceTick_;
};

} // namespace trigon::app::simulate
