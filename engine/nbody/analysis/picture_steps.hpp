#pragma once

#include "core/random.hpp"
#include "nbody/compute/atomics.hpp"
#include "nbody/compute/mesh_steps.hpp"
#include "nbody/compute/patch.hpp"

namespace trigon::nbody {

/// A fixed shuffle of the numbers below `count`, without a table: it scrambles the bits of the next
/// power of two, again and again until the result is in range.
struct RowShuffle {
    Row count;

    TRIGON_HOST_DEVICE Row operator()(Row row) const
    {
        const auto bits = static_cast<unsigned>(64 - leadingZeros((count - 1) | 1U));
        do {
            for (std::uint64_t round = 0; round < 3; ++round) {
                row = (row * (mixBits(round) | 1U) + 1) & ((Row{1} << bits) - 1);
                row ^= row >> (bits + 1) / 2;
            }
        } while (row >= count);
        return row;
    }
};

namespace step {

struct ShowParticle {
    const Body* bodies;
    const Row* rows;
    RowShuffle slotOf;
    std::size_t shown;
    PatchView<const std::uint64_t> grains;
    float lengthPerTick;
    float densityPerGrain;
    Vec3f* positions;
    float* densities;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        if (const Row slot = slotOf(rows[i]); slot < shown) {
            const Point position = bodies[i].position;
            positions[slot] = lengthPerTick * converted<float>(position);
            densities[slot] = densityPerGrain * interpolate<3>(grains, position);
        }
    }
};

/// Sums the first `depth` nodes along z, for the slab's part of an image indexed [y, x].
struct ProjectSlab {
    const std::uint64_t* grains;
    MeshView layout;
    int depth;
    float densityPerGrain;
    float* image;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const int x = static_cast<int>(i % layout.planes);
        const int y = static_cast<int>(i / layout.planes);
        std::uint64_t sum = 0;
        for (int z = 0; z < depth; ++z) {
            sum += grains[layout.indexOf({x, y, z})];
        }
        image[y * layout.side + layout.firstPlane + x] =
            densityPerGrain * static_cast<float>(sum) / static_cast<float>(depth);
    }
};

} // namespace step
} // namespace trigon::nbody
