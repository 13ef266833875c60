#pragma once

#include "core/frame.hpp"
#include "views/chart.hpp"
#include "views/histogram_view.hpp"
#include "views/panel.hpp"
#include "views/segments.hpp"

class QLabel;

namespace trigon::app::lab {

/// The result of a `histogram` job: the whole, the plane and the line through a picked bin, as far
/// as it has the axes, and where all its rows went.
class TableBoard : public QWidget {
public:
    TableBoard();

    void load(const Frame& result);

private:
    void connectViews();
    void draw();
    void pick(views::BinIndex bin);

    Frame result_;
    int axes_ = 0;
    views::Histogram histogram_; ///< with single bins on the axes that the job lacks
    views::Histogram errors_;
    std::optional<views::BinIndex> bin_; ///< the fullest until the user picks one

    QLabel* account_;
    views::Segments* quantity_;
    views::HistogramView* volume_ = new views::HistogramView;
    views::HeatMap* map_ = new views::HeatMap;
    views::Chart* chart_ = new views::Chart;
    views::Panel* volumePanel_;
    views::Panel* mapPanel_;
    views::Panel* chartPanel_;
};

} // namespace trigon::app::lab
