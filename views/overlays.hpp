#pragma once

#include "views/plot_frame.hpp"

#include <QPolygonF>

class QPainter;

namespace trigon::views {

struct Theme;

/// A dashed line right across a plot. A horizontal one stands at a value of y.
struct Guide {
    Qt::Orientation orientation = Qt::Horizontal;
    double value = 0;
    QString label;
};

/// A dashed line through points in data coordinates, labelled at its last visible point.
struct Trace {
    QPolygonF points;
    QString label;
};

struct Marker {
    QPointF point;
    QString label;
    QPointF side{1, 0}; ///< on which the label stands; (0, −1) is above
};

/// A strip right across a plot. A horizontal one covers a range of y.
struct Band {
    Qt::Orientation orientation = Qt::Horizontal;
    Range range;
    QString label;
    std::optional<int> colour; ///< among the theme's series; by default the selection's colour
    bool draggable = false;    ///< as a whole, or by either edge
};

/// What is drawn over the data of a plot.
struct Overlays {
    std::vector<Guide> guides;
    std::vector<Trace> traces;
    std::vector<Marker> markers;
    std::vector<Band> bands;

    /// `onImage` takes lines that show on any colour map.
    void paint(QPainter& painter, const PlotFrame& frame, const Theme& theme, bool onImage) const;
};

} // namespace trigon::views
