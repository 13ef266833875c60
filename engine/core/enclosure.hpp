#pragma once

#include "core/schema.hpp"
#include "core/vec3.hpp"

#include <span>
#include <string_view>

namespace trigon {

/// A box or a ball that selects points, those on its surface included. It has either `min` and
/// `max`, or `centre` and `radius`, and it does not wrap round a periodic box.
struct Enclosure {
    using Triple = std::optional<std::array<double, 3>>;

    Triple min;
    Triple max;
    Triple centre;
    std::optional<double> radius;

    [[nodiscard]] bool holds(Vec3d point) const;
    /// The indices of the points that it holds, ascending.
    [[nodiscard]] std::vector<std::size_t> rowsAmong(std::span<const Vec3d> points) const;
    /// For cache keys.
    [[nodiscard]] std::string stamp() const;
};
void describe(Schema<Enclosure>& schema);

/// What the window asks a solver about the points of a catalog. The answer always has `rows`, the
/// size of the catalog, and for each argument:
///
///     within       an `Enclosure`: `count`, the points inside it
///     list         true: also their `index`, `position` [count, 3] and, if they have one, `weight`
///     neighbours   a radius: `sample/position`, float32 [n, 3], an even subsample of at most
///                  `budget` points, and `sample/count`, how many of all lie within it of each
constexpr std::string_view selectQuestion = "select";

} // namespace trigon
