#pragma once

#include <QString>

#include <cstdint>
#include <limits>
#include <vector>

namespace trigon::views {

/// `Symlog` is linear near zero and logarithmic far from it, on both sides.
enum class Scale : std::uint8_t { Linear, Log, Symlog };

/// Empty until it is given ends or includes a value.
struct Range {
    double min = std::numeric_limits<double>::infinity();
    double max = -std::numeric_limits<double>::infinity();

    [[nodiscard]] bool empty() const { return !(min <= max); }
    [[nodiscard]] double span() const { return max - min; }
    [[nodiscard]] bool contains(double value) const { return value >= min && value <= max; }
    /// Ignores what `scale` cannot show: NaN, infinities and, on a log scale, all but positives.
    void include(double value, Scale scale = Scale::Linear);
    bool operator==(const Range&) const = default;
};

struct Tick {
    double value = 0;
    QString label; ///< empty for a minor tick
};

/// Maps values to shares: 0 at the range's min, 1 at its max, and beyond for values outside.
class Scaling {
public:
    Scaling() = default;
    /// A range that is empty, a single value or unfit for the scale is replaced by a usable one.
    /// `knee` is where `Symlog` turns logarithmic; 0 takes a hundredth of the larger end.
    Scaling(Scale scale, Range range, double knee = 0);

    [[nodiscard]] Scale scale() const { return scale_; }
    [[nodiscard]] Range range() const { return range_; }
    /// −∞ for zero and below on a log scale.
    [[nodiscard]] double share(double value) const { return (warp(value) - start_) / length_; }
    [[nodiscard]] double value(double share) const;
    /// The values between two shares, on the same scale.
    [[nodiscard]] Scaling part(double from, double to) const;
    /// Round values in rising order, about `most` of them labelled at most. With `degrees`, a wide
    /// range is cut into multiples of 15.
    [[nodiscard]] std::vector<Tick> ticks(int most, bool degrees = false) const;

private:
    [[nodiscard]] double warp(double value) const;

    Scale scale_ = Scale::Linear;
    Range range_{0, 1};
    double knee_ = 1;
    double start_ = 0;
    double length_ = 1;
};

} // namespace trigon::views
