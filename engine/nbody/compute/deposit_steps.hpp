#pragma once

#include "nbody/compute/atomics.hpp"
#include "nbody/compute/patch.hpp"

namespace trigon::nbody {

/// Mass goes onto a mesh as whole grains, so that the sums do not depend on their order.
constexpr float grainsPerMeanMass = 0x1p32F;

TRIGON_HOST_DEVICE inline std::int64_t grainsOf(float mass, float x, float y, float z)
{
    return static_cast<std::int64_t>(grainsPerMeanMass * mass * x * y * z);
}

/// Bodies that are to be spread over a patch.
struct Deposit {
    const Body* bodies;
    std::size_t count;
    PatchView<std::uint64_t> grains;
    std::uint32_t shift; ///< as for `Spline`
};

namespace step {

/// For the CPU.
template <int Order>
struct DepositBody : Deposit {
    bool shared; ///< whether other threads add to the same patch

    void operator()(std::size_t index) const
    {
        const Body body = bodies[index];
        const Splines<Order> splines(body.position, grains.layout.side, shift);
        const Nodes<Order> xs(splines.x.first, grains.layout.x());
        const Nodes<Order> ys(splines.y.first, grains.layout.y());
        const Nodes<Order> zs(splines.z.first, grains.layout.z());
        for (int i = 0; i < Order; ++i) {
            for (int j = 0; j < Order; ++j) {
                std::uint64_t* const row = grains.values + xs.offsets[i] + ys.offsets[j];
                for (int k = 0; k < Order; ++k) {
                    add(row[zs.offsets[k]], grainsOf(body.mass, splines.x.weights[i],
                                                     splines.y.weights[j], splines.z.weights[k]));
                }
            }
        }
    }

    void add(std::uint64_t& node, std::uint64_t share) const
    {
        if (shared) {
            addAtomically(node, share);
        } else {
            node += share;
        }
    }
};

/// The same sums for a GPU, where the atomics take all the time. An index takes one sheet of
/// constant z, so that neighbouring threads add to neighbouring words, and a run of bodies, of
/// which those that follow each other on the same nodes are added as one.
template <int Order>
struct DepositSheet : Deposit {
    static constexpr std::size_t run = 6;

    [[nodiscard]] std::size_t indices() const { return (count + run - 1) / run * Order; }

    TRIGON_HOST_DEVICE void operator()(std::size_t index) const
    {
        const int sheet = static_cast<int>(index % Order);
        std::size_t body = index / Order * run;
        const std::size_t end = body + run < count ? body + run : count;
        std::int64_t sums[Order][Order] = {};
        Splines<Order> splines(bodies[body].position, grains.layout.side, shift);
        while (body < end) {
            const float alongZ = entry(splines.z.weights, sheet);
            for (int i = 0; i < Order; ++i) {
                for (int j = 0; j < Order; ++j) {
                    sums[i][j] += grainsOf(bodies[body].mass, splines.x.weights[i],
                                           splines.y.weights[j], alongZ);
                }
            }
            const Vec3<int> corner = splines.corner();
            if (++body < end) {
                splines = {bodies[body].position, grains.layout.side, shift};
            }
            if (const Vec3<int> move = splines.corner() - corner;
                body == end || dot(move, move) != 0) {
                flush(sums, corner, sheet);
            }
        }
    }

    TRIGON_HOST_DEVICE void flush(std::int64_t (&sums)[Order][Order], Vec3<int> corner,
                                  int sheet) const
    {
        const Nodes<Order> xs(corner.x, grains.layout.x());
        const Nodes<Order> ys(corner.y, grains.layout.y());
        const Nodes<Order> zs(corner.z, grains.layout.z());
        std::uint64_t* const nodes = grains.values + entry(zs.offsets, sheet);
        for (int i = 0; i < Order; ++i) {
            for (int j = 0; j < Order; ++j) {
                addAtomically(nodes[xs.offsets[i] + ys.offsets[j]], sums[i][j]);
                sums[i][j] = 0;
            }
        }
    }

    /// `values[index]`, in a way that lets them stay in registers.
    template <typename T>
    TRIGON_HOST_DEVICE static T entry(const T (&values)[Order], int index)
    {
        T value = values[0];
        for (int i = 1; i < Order; ++i) {
            value = i == index ? values[i] : value;
        }
        return value;
    }
};

/// The mass on each node, less the mean, as a share of all mass.
struct MassContrast {
    const std::uint64_t* grains;
    std::int64_t meanGrains;
    float sharePerGrain;
    float* values;

    TRIGON_HOST_DEVICE void operator()(std::size_t i) const
    {
        values[i] =
            static_cast<float>(static_cast<std::int64_t>(grains[i]) - meanGrains) * sharePerGrain;
    }
};

} // namespace step
} // namespace trigon::nbody
