#pragma once

#include <QStringList>

namespace trigon::views {

class View;

/// In the order of `ColourMap` and of `Scale`.
QStringList colourMapNames();
QStringList scaleNames();

/// Opens or raises the editor of a view's colours: map, scale, limits and opacity, over a histogram
/// of the values. It is not modal, every change shows at once, and it follows the view.
void editColoursOf(View& view);

} // namespace trigon::views
