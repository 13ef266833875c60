#pragma once

#include "core/sink.hpp"
#include "spatial/regions.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace trigon {

/// Finds the points in a box or a ball, on the CPU. It is a `KdTree` laid out for vector
/// instructions: every fourth height is kept, so that 16 descendants of a node are tested at once.
/// Threads may share it.
class RangeSearch {
public:
    struct Found {
        std::int64_t points = 0;
        std::int64_t nodesVisited = 0;
    };

    RangeSearch(std::span<const Vec3d> points, const Sink& sink);

    /// `rows`, unless empty, has room for exactly the points found, and receives their indices in
    /// the input, ascending.
    Found find(const BoxRegion& region, std::span<std::int64_t> rows = {}) const;
    Found find(const BallRegion& region, std::span<std::int64_t> rows = {}) const;

    [[nodiscard]] const Bounds& bounds() const { return layout_.bounds; }
    [[nodiscard]] std::size_t bytes() const;

    /// For the kernels.
    struct Layout {
        static constexpr int leafShift = 5;
        static constexpr int fanShift = 4;

        template <int Shift>
        struct alignas(64) Vectors {
            std::array<std::array<double, 1U << Shift>, 3> along;
        };
        struct Siblings {
            Vectors<fanShift> low;
            Vectors<fanShift> high;
        };

        std::vector<Vectors<leafShift>> leaves;
        std::vector<std::vector<Siblings>> levels; ///< from the leaves' bounds upwards
        std::vector<std::int64_t> rows;
        Bounds bounds;
    };

private:
    Layout layout_;
};

} // namespace trigon
