#pragma once

#include "app/correlate/study.hpp"
#include "views/panel.hpp"

namespace trigon::app::correlate {

/// Each pane follows the study, and turns clicks and arrow keys into its picks. The view in it has
/// the object name given here.

/// "histogram": the quantity in 3D, as a volume, an isosurface or slices.
views::Panel* histogramPane(Study& study);
/// "map": a plane through the picked bin; for pairs, all their bins.
views::Panel* mapPane(Study& study);
/// "orders": a small map for each ℓ.
views::Panel* ordersPane(Study& study);
/// "curve": the quantity along one axis through the picked bin.
views::Panel* curvePane(Study& study);
/// "summary", and where there is something to show, "ratio" and "covariance".
views::Panel* summaryPane(Study& study);
/// "triangle": the picked bin's shape, above its "numbers".
views::Panel* trianglePane(Study& study);

} // namespace trigon::app::correlate
