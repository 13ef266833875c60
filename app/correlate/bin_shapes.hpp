#pragma once

#include "app/correlate/study.hpp"
#include "views/triangle_view.hpp"

namespace trigon::app::correlate {

/// The triangle that stands for the picked bin, among others that the bin admits. Nothing for
/// pairs, or if the bin is impossible.
std::optional<views::TriangleFigure> pickedTriangle(const Study& study);

} // namespace trigon::app::correlate
