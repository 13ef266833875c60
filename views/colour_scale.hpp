#pragma once

#include "core/array.hpp"
#include "views/scaling.hpp"

#include <QColor>

#include <array>
#include <optional>

namespace trigon::views {

/// `Diverging` runs from blue through white to red, with limits symmetric about zero.
enum class ColourMap : std::uint8_t { Viridis, Inferno, Cividis, Diverging };

/// How numbers are to become colours, before the numbers are known.
struct ColourStyle {
    ColourMap map = ColourMap::Viridis;
    Scale scale = Scale::Linear;
    /// The share of the values that saturates at each end: 0.01 takes the 1st to 99th percentile.
    double clipped = 0;
    /// Locked limits, for playback and comparison.
    std::optional<Range> limits;

    bool operator==(const ColourStyle&) const = default;
};

/// A style fitted to values.
class ColourScale {
public:
    ColourScale() : ColourScale({}, Array()) {}
    /// `part` is the stretch of the map in use, which may run backwards.
    ColourScale(const ColourStyle& style, const Array& values, std::array<double, 2> part = {0, 1});

    [[nodiscard]] const Scaling& scaling() const { return scaling_; }
    [[nodiscard]] bool diverging() const { return diverging_; }
    /// From 0 to 1; 0 for NaN.
    [[nodiscard]] double share(double value) const;
    [[nodiscard]] QRgb colourOfShare(double share) const;
    [[nodiscard]] QRgb colour(double value) const { return colourOfShare(share(value)); }
    /// Zero, and on a log scale anything below it, is set apart from the smallest values, unless
    /// the map gives zero a colour of its own.
    [[nodiscard]] bool isBlank(double value) const;

private:
    Scaling scaling_;
    bool diverging_;
    std::array<QRgb, 256> table_{};
};

} // namespace trigon::views
