#pragma once

#include "core/frame.hpp"
#include "core/job.hpp"
#include "views/chart.hpp"
#include "views/panel.hpp"

class QLabel;

namespace trigon::app::tracks {

/// Efficiency and fake rate over all events, and the trail that they leave as the job changes.
/// Without truth: doublets against hits, event by event.
class ScorePane : public views::Panel {
public:
    explicit ScorePane(QWidget* content = new QWidget);

    void display(const Frame& frame, const Job& job);

private:
    /// A large number with a line beneath it.
    struct Figure {
        QLabel* value;
        QLabel* caption;
    };

    void showTradeOff(const Frame& frame, const Job& job);
    void showEvents(const Frame& frame);

    std::array<Figure, 2> figures_{};
    views::Chart* chart_ = new views::Chart;
    views::Curve trail_{.style = views::CurveStyle::LineAndMarkers, .colour = 7};
    Value trailSource_; ///< the job's `data`
};

} // namespace trigon::app::tracks
