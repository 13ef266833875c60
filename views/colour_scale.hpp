#pragma once

#include "core/array.hpp"
#include "core/value.hpp"
#include "views/scaling.hpp"

#include <QColor>
#include <QPointF>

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
    /// Handles of (place on the colour bar, opacity), both from 0 to 1, in rising order of place.
    /// Without any, all is opaque.
    std::vector<QPointF> opacity;
    /// The most decades that the full range of a log scale spans; 0 for no limit.
    double decades = 0;

    bool operator==(const ColourStyle&) const = default;
};

Value toValue(const ColourStyle& style);
/// What is missing or makes no sense is taken from `fallback`.
ColourStyle colourStyleFrom(const Value& value, const ColourStyle& fallback = {});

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
    [[nodiscard]] double opacityOfShare(double share) const;
    /// The colour as it shows on `background`, given its opacity.
    [[nodiscard]] QRgb colourOn(QRgb background, double share) const;
    /// Zero, and on a log scale anything below it, is set apart from the smallest values, unless
    /// the map gives zero a colour of its own.
    [[nodiscard]] bool isBlank(double value) const;

private:
    Scaling scaling_;
    bool diverging_;
    std::array<QRgb, 256> table_{};
    std::vector<QPointF> opacity_;
};

} // namespace trigon::views
