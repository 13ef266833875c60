#pragma once

namespace trigon::views {

class View;

/// Opens the numbers that a view shows now in a window of their own, which screen readers can read.
/// It is not modal.
void showTableOf(View& view);

} // namespace trigon::views
