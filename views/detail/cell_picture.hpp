#pragma once

#include "views/heat_map.hpp"

namespace trigon::views {

/// The cells of a heat map, on exactly the area of its frame.
struct CellPicture {
    QImage image;
    /// The kinds of special cell that it shows, for a key.
    std::vector<std::pair<QBrush, QString>> specialCells;
};

CellPicture drawCells(const Cells& cells, const ColourScale& colours, const PlotFrame& frame,
                      double pixelRatio, const Theme& theme);

} // namespace trigon::views
