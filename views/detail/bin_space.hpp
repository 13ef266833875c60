#pragma once

#include "views/histogram.hpp"
#include "views/scene_parts.hpp"

namespace trigon::views {

/// A histogram as it is drawn: in the unit cube, with equally large bins.
struct BinSpace {
    const Histogram& histogram;
    const ColourScale& colours;

    [[nodiscard]] SceneAxes axes() const;
    [[nodiscard]] Box boxOf(BinIndex bin) const;
    /// The bin's place on the colour bar; nothing if it is masked, empty or blank.
    [[nodiscard]] std::optional<double> shareOf(BinIndex bin) const;
    /// How far a share stands out, from 0 to 1: upwards, or to both sides of a diverging map.
    [[nodiscard]] double strength(double share) const;
    /// Of a layer one unit thick, in a volume that clears below `level`.
    [[nodiscard]] double extinction(double share, double level) const;

    /// The part of all bins that lies above a share.
    [[nodiscard]] double partAbove(double share) const;
    /// The closed surface round the bins that lie beyond `share`: above it, or with `below` under
    /// it.
    [[nodiscard]] Surface isosurface(double share, bool below) const;
    /// Three planes through the middle of a bin, with `blank` as the colour of zeros.
    [[nodiscard]] Surface slices(BinIndex through, QRgb blank) const;

    [[nodiscard]] std::optional<BinIndex> pickInVolume(const Ray& ray, double level) const;
    [[nodiscard]] std::optional<BinIndex> pickOnIsosurface(const Ray& ray, double level,
                                                           bool below) const;
    [[nodiscard]] std::optional<BinIndex> pickOnSlices(const Ray& ray, BinIndex through) const;
};

} // namespace trigon::views
