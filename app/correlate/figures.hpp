#pragma once

#include "app/correlate/study.hpp"
#include "views/chart.hpp"

namespace trigon::app::correlate {

/// All that a chart needs, worked out without one.
struct Figure {
    QString title;
    views::PlotAxis x;
    views::PlotAxis y;
    std::vector<views::Curve> curves;
    views::Overlays overlays;

    void drawOn(views::Chart& chart) const;
};

/// The quantity along the study's curve axis through the picked bin, and the same of the compared
/// results. Without those, the neighbouring curves are drawn faintly.
Figure curveFigure(const Study& study);

/// What goes with it: ξ(r) for triplets; wp, the multipoles of ξ or else the counts for pairs; the
/// sum over ℓ as a function of the angle for multipoles.
Figure summaryFigure(const Study& study);

/// Each compared result over the one on show: wp or ξ₀ where the job has it, else the curve.
Figure ratioFigure(const Study& study);

/// At the points of `over` within the span of `under`, which is interpolated linearly. The errors
/// take the two as independent.
views::Curve ratioOf(const views::Curve& over, const views::Curve& under);

} // namespace trigon::app::correlate
