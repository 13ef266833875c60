#pragma once

#include "core/bulk_vector.hpp"
#include "scattering/node_sum.hpp"
#include "scattering/rays.hpp"

#include <algorithm>
#include <optional>
#include <vector>

/// Fast frames by interpolation. About its own centre, a piece's form factor is band-limited: on
/// the Ewald sphere it is a smooth function of qy and of the vertical wavenumber w = ±kappa of the
/// outgoing wave. So it is summed exactly at a few Chebyshev nodes, resampled to a fine grid, and
/// read off for each pixel. Waves and structure factors stay exact.
namespace trigon::scattering {

/// What the rays of a frame span.
struct RayRange {
    double lowestSine = 1;
    double highestSine = 0;
    double lowestQy = Bounds::endless;
    double highestQy = -Bounds::endless;
    double largestQ = 0;
    bool forward = true; ///< whether all rays run downstream
};

/// A `BandTable` as the loops of both devices read it.
struct BandView {
    static constexpr int taps = 6;

    double firstQy;
    double qyStep;
    double kappaStep;
    int columns;
    int lines;
    const int* lineStarts;
    const float* values;

    /// The first of the 6 × 6 entries around the cell at `column`, on `line` from node `m`.
    [[nodiscard]] TRIGON_HOST_DEVICE const float* corner(int column, int line, int m) const
    {
        const int l = std::clamp(line, 0, lines - 1);
        const int row = std::clamp(lineStarts[l] + m, lineStarts[l], lineStarts[l + 1] - taps);
        const std::size_t rows = lineStarts[lines];
        return &values[4 * (std::clamp(column - 2, 0, columns - taps) * rows + row)];
    }
};

/// The grid: qy in even steps, and w on the lines ±(m + i l) kappaStep, for m from -2 up.
struct BandTable {
    static constexpr int taps = BandView::taps;

    double firstQy = 0;
    double qyStep = 0;
    double kappaStep = 0;
    int columns = 0;
    std::vector<int> lineStarts{0}; ///< the first row of each line l, and the number of rows
    /// [column][row][-w, +w][re, im]: both incident waves merged, with the contrast.
    BulkVector<float> values;

    [[nodiscard]] std::size_t rows() const { return lineStarts.back(); }
    [[nodiscard]] BandView view() const
    {
        return {firstQy,
                qyStep,
                kappaStep,
                columns,
                static_cast<int>(lineStarts.size()) - 1,
                lineStarts.data(),
                values.data()};
    }
};

struct BandPlan {
    NodeGrid nodes;
    BandTable grid; ///< without values

    [[nodiscard]] double bytes() const;
    [[nodiscard]] double resamplingSeconds() const;
};

/// Nothing where interpolation is unsafe: for centroid sums, wide angles or very opaque pieces.
std::optional<BandPlan> planBand(const Scene& scene, const Piece& piece, const Wave& incident,
                                 const RayRange& range);

BandTable resample(const Piece& piece, const Medium& medium, const Wave& incident,
                   const BandPlan& plan, const NodeValues& nodes);

} // namespace trigon::scattering
