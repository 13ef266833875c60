#include "core/axis.hpp"

#include "core/error.hpp"
#include "core/memory.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace trigon {
namespace {

constexpr int mostBins = 100'000'000;

template <typename InnerEdge>
Axis spaced(double min, double max, int count, InnerEdge innerEdge)
{
    if (count < 1 || count > mostBins) {
        throw InputError("count",
                         fmt::format("an axis takes 1 to {} bins, not {}.", mostBins, count));
    }
    if (!(max > min)) {
        throw InputError("max", fmt::format("the axis must end above its min, {}.", min));
    }
    constexpr double copies = 4; // a job is read more than once
    requireMemory(copies * sizeof(double) * count, "This axis", "Use fewer bins.");
    std::vector<double> edges{min};
    edges.reserve(count + 1);
    for (int i = 1; i < count; ++i) {
        edges.push_back(innerEdge(i));
    }
    edges.push_back(max);
    return Axis(std::move(edges));
}

} // namespace

Axis::Axis(std::vector<double> edges) : edges_(std::move(edges))
{
    if (edges_.size() < 2) {
        throw InputError("an axis needs at least two edges.");
    }
    if (!std::ranges::all_of(edges_, [](double edge) { return std::isfinite(edge); })) {
        throw InputError("the edges of an axis must be finite.");
    }
    if (const auto at = std::ranges::adjacent_find(edges_, std::greater_equal());
        at != edges_.end()) {
        throw InputError(fmt::format("the edges of an axis must rise strictly, but {} follows {}.",
                                     *(at + 1), *at));
    }
}

Axis Axis::linear(double min, double max, int count)
{
    return spaced(min, max, count, [=](int i) { return min + i * ((max - min) / count); });
}

Axis Axis::logarithmic(double min, double max, int count)
{
    if (!(min > 0)) {
        throw InputError("min", fmt::format("a log axis needs a positive min, not {}.", min));
    }
    const double first = std::log10(min);
    const double last = std::log10(max);
    return spaced(min, max, count,
                  [=](int i) { return std::pow(10.0, first + (i * (last - first)) / count); });
}

Axis Axis::closedAt(double top) const
{
    Axis axis = *this;
    axis.closed_ = max() == top;
    return axis;
}

std::optional<int> Axis::find(double value) const
{
    if (closed_ && value == max()) {
        return size() - 1;
    }
    if (!(value >= min() && value < max())) {
        return std::nullopt;
    }
    return static_cast<int>(std::ranges::upper_bound(edges_, value) - edges_.begin()) - 1;
}

} // namespace trigon
