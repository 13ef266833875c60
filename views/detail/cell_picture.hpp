#pragma once

#include "views/heat_map.hpp"

namespace trigon::views {

enum class CellKind : std::uint8_t { Masked, Empty, Blank, Coloured, Outside };

/// The cells of a heat map, on exactly the area of its frame.
struct CellPicture {
    QImage image;
    /// The kinds of special cell that it shows, for a key.
    std::vector<std::pair<CellKind, QString>> specialCells;
};

CellPicture drawCells(const Cells& cells, const ColourScale& colours, const PlotFrame& frame,
                      double pixelRatio, const Theme& theme);

/// The same as one rectangle for each cell, for vector figures.
void paintCells(QPainter& painter, const Cells& cells, const ColourScale& colours,
                const PlotFrame& frame, const Theme& theme);

/// Hatching for masked cells, dots for empty ones and flat grey for zeros.
void paintSpecialCells(QPainter& painter, const QList<QRectF>& boxes, CellKind kind,
                       const Theme& theme);

} // namespace trigon::views
