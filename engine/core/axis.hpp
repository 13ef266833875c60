#pragma once

#include <cstddef>
#include <optional>
#include <vector>

namespace trigon {

/// Bins along one coordinate: finite, strictly rising edges, at least two. A value lies in bin i
/// if edge i <= value < edge i + 1; a closed axis also keeps its top edge in the last bin.
/// The factories refuse anything else with an `InputError`.
class Axis {
public:
    /// One bin from 0 to 1.
    Axis() = default;
    explicit Axis(std::vector<double> edges);
    static Axis linear(double min, double max, int count);
    static Axis logarithmic(double min, double max, int count);

    /// This axis, closed if it ends at `top`, the largest value that its coordinate can take.
    [[nodiscard]] Axis closedAt(double top) const;

    [[nodiscard]] const std::vector<double>& edges() const { return edges_; }
    [[nodiscard]] int size() const { return static_cast<int>(edges_.size()) - 1; }
    [[nodiscard]] double min() const { return edges_.front(); }
    [[nodiscard]] double max() const { return edges_.back(); }
    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] double lower(int bin) const { return edges_[static_cast<std::size_t>(bin)]; }
    [[nodiscard]] double upper(int bin) const { return lower(bin + 1); }
    [[nodiscard]] double width(int bin) const { return upper(bin) - lower(bin); }
    /// The arithmetic midpoint, on a logarithmic axis too.
    [[nodiscard]] double centre(int bin) const { return (lower(bin) + upper(bin)) / 2; }

    /// Nothing for a value outside the axis, or NaN.
    [[nodiscard]] std::optional<int> find(double value) const;

    bool operator==(const Axis&) const = default;

private:
    std::vector<double> edges_{0.0, 1.0};
    bool closed_ = false;
};

} // namespace trigon
