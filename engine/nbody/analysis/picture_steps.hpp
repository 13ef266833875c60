#pragma once

#include "nbody/compute/mesh_steps.hpp"

namespace trigon::nbody {

constexpr std::uint32_t notShown = 0xFFFFFFFFU;

namespace step {

struct ShowParticle {
    const Body* bodies;
    const std::uint32_t* rows;
    const std::uint32_t* slotOfRow;
    const std::uint64_t* grains;
    MeshView layout;
    float lengthPerTick;
    float densityPerGrain;
    Vec3f* positions;
    float* densities;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        if (const std::uint32_t slot = slotOfRow[rows[i]]; slot != notShown) {
            const Point position = bodies[i].position;
            positions[slot] = lengthPerTick * converted<float>(position);
            densities[slot] = densityPerGrain * interpolate<3>(grains, layout, position);
        }
    }
};

/// Sums the first `depth` nodes along z. The image is indexed [y, x].
struct ProjectSlab {
    const std::uint64_t* grains;
    MeshView layout;
    int depth;
    float densityPerGrain;
    float* image;

    TRIGON_HOST_DEVICE void operator()(std::size_t pixel) const
    {
        const int x = static_cast<int>(pixel % layout.side);
        const int y = static_cast<int>(pixel / layout.side);
        std::uint64_t sum = 0;
        for (int z = 0; z < depth; ++z) {
            sum += grains[layout.indexOf({x, y, z})];
        }
        image[pixel] = densityPerGrain * static_cast<float>(sum) / static_cast<float>(depth);
    }
};

} // namespace step
} // namespace trigon::nbody
