#pragma once

#include "core/array.hpp"
#include "core/axis.hpp"
#include "views/heat_map.hpp"

#include <array>

namespace trigon::views {

using BinIndex = std::array<int, 3>;

struct HistogramAxis {
    Axis bins;
    QString name;
    QString unit;
    bool discrete = false; ///< each bin stands for the whole number at its centre

    /// Logarithmic if that makes the bins more even.
    [[nodiscard]] PlotAxis plotAxis() const;
    /// "θ: 30 to 40°"
    [[nodiscard]] QString binText(int bin) const;
};

/// Values in bins along three axes.
struct Histogram {
    std::array<HistogramAxis, 3> axes;
    Array values; ///< in the order of `axes`, of any type; NaN is an empty bin
    Array mask;   ///< empty, or uint8 like `values`: 1 where a bin cannot hold anything
    QString name;
    /// What the colours are fitted to, if not `values`.
    Array colourBasis;

    [[nodiscard]] BinIndex shape() const;
    [[nodiscard]] std::size_t binCount() const;
    [[nodiscard]] bool contains(BinIndex bin) const;
    [[nodiscard]] std::size_t indexOf(BinIndex bin) const;
    [[nodiscard]] BinIndex binAt(std::size_t index) const;
    [[nodiscard]] bool isMasked(BinIndex bin) const;
    [[nodiscard]] double at(BinIndex bin) const { return values.at(indexOf(bin)); }
    /// The value, then the bin's edges on the named axes, a line each.
    [[nodiscard]] QString describe(BinIndex bin) const;

    /// A row for each bin, with its edges on the named axes.
    [[nodiscard]] Table table() const;

    /// The plane through a bin that two of the axes span, in the colours of the whole.
    [[nodiscard]] Cells slice(BinIndex through, int xAxis, int yAxis) const;
    /// The values along one axis through a bin; NaN where masked.
    [[nodiscard]] std::vector<double> line(BinIndex through, int axis) const;
};

/// The arithmetic midpoints.
std::vector<double> centresOf(const Axis& axis);

} // namespace trigon::views
