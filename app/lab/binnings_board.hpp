#pragma once

#include "app/lab/binning_column.hpp"
#include "histogram/lab/binnings_job.hpp"
#include "views/corner_view.hpp"

namespace trigon::app::lab {

/// The result of a `binnings` job: its two binnings side by side, the triangle that picks a bin in
/// each, and what resolution costs in noise and in memory.
class BinningsBoard : public QWidget {
public:
    BinningsBoard();

    void load(const Frame& result, const histogram::BinningsJob& job);
    /// Takes the nearest triangle in the lab's range.
    void choose(histogram::Triangle triangle);

    /// In the middle of the range of s and q, and well inside a bin for most counts.
    static constexpr histogram::Triangle usualTriangle{4.05, 8.2, 0.45};

private:
    void connectColumn(BinningColumn& column);
    void drawCorner();
    void drawCosts(const Frame& result, const histogram::BinningsJob& job);

    std::array<BinningColumn, 2> columns_;
    histogram::Triangle triangle_ = usualTriangle;
    views::CornerView* corner_ = new views::CornerView;
    views::Chart* noise_ = new views::Chart;
    views::Chart* bytes_ = new views::Chart;
    views::Panel* bytesPanel_;
};

} // namespace trigon::app::lab
