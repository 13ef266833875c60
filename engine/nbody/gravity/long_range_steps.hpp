#pragma once

#include "nbody/compute/patch.hpp"

namespace trigon::nbody {

/// Along one axis: the three nodes of a triangular-shaped cloud, and the two on either side that
/// four-point differences at those nodes need.
class DifferenceStencil {
public:
    TRIGON_HOST_DEVICE DifferenceStencil(std::uint32_t ticks, PatchAxis axis)
        : cloud_(ticks, axis.side), nodes_(cloud_.first - 2, axis)
    {
    }

    /// The derivative along this axis, per cell, averaged over the cloud.
    [[nodiscard]] TRIGON_HOST_DEVICE float slope(const float* values, const DifferenceStencil& b,
                                                 const DifferenceStencil& c) const
    {
        float line[7] = {};
        for (int j = 0; j < 3; ++j) {
            for (int k = 0; k < 3; ++k) {
                const float* const start =
                    values + b.nodes_.offsets[j + 2] + c.nodes_.offsets[k + 2];
                const float weight = b.cloud_.weights[j] * c.cloud_.weights[k];
                for (int i = 0; i < 7; ++i) {
                    line[i] += weight * start[nodes_.offsets[i]];
                }
            }
        }
        float sum = 0;
        for (int i = 0; i < 3; ++i) {
            sum += cloud_.weights[i] * (8 * (line[i + 3] - line[i + 1]) - (line[i + 4] - line[i]));
        }
        return sum * (1.0F / 12);
    }

private:
    Spline<3> cloud_;
    Nodes<7> nodes_;
};

namespace step {

struct DifferenceGradient {
    const Body* bodies;
    PatchView<const float> mesh;
    float scale;
    Vec3f* gradients;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const Point p = bodies[i].position;
        const DifferenceStencil x(p.x, mesh.layout.x());
        const DifferenceStencil y(p.y, mesh.layout.y());
        const DifferenceStencil z(p.z, mesh.layout.z());
        gradients[i] = scale * Vec3f{x.slope(mesh.values, y, z), y.slope(mesh.values, x, z),
                                     z.slope(mesh.values, x, y)};
    }
};

/// With the cubic spline.
struct InterpolateComponent {
    const Body* bodies;
    PatchView<const float> mesh;
    float scale;
    int axis;
    Vec3f* vectors;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        vectors[i][axis] = scale * interpolate<4>(mesh, bodies[i].position);
    }
};

struct AddInterpolated {
    const Body* bodies;
    PatchView<const float> mesh;
    bool cubic; ///< or else quadratic
    float* sums;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        const Point p = bodies[i].position;
        sums[i] += cubic ? interpolate<4>(mesh, p) : interpolate<3>(mesh, p);
    }
};

} // namespace step
} // namespace trigon::nbody
