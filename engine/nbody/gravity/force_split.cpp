#include "nbody/gravity/force_split.hpp"

#include "nbody/compute/fourier.hpp"
#include "nbody/gravity/group_walk.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::nbody {
namespace {

struct Level {
    int smallestMesh;
    double cutoffCells;
    double openingAngle;
};

Level levelOf(Accuracy accuracy)
{
    return accuracy == Accuracy::High ? Level{64, 10, 0.1} : Level{32, 5, 0.5};
}

/// A mesh that is no multiple of a lattice would alias its harmonics into long, false waves.
int chooseMesh(const GravityKeys& keys, const Box& box)
{
    const int smallest = levelOf(keys.accuracy).smallestMesh;
    const double perSide = box.side / box.spacing();
    const auto side = static_cast<int>(std::lround(perSide));
    const bool mayBeLattice = std::size_t{1} * side * side * side == box.particles;
    return keys.mesh.value_or(mayBeLattice ? side * std::max(2, (smallest - 1) / side + 1)
                                           : std::max(smallest, fastFourierSize(2 * perSide)));
}

/// Few particles or a wide softening make a long cutoff cheap, and they need it: the mesh's error
/// no longer hides behind the pull of close neighbours.
double chooseCutoff(const GravityKeys& keys, const Box& box, int mesh, double softening)
{
    const double cell = box.side / mesh;
    if (keys.cutoffCells) {
        return *keys.cutoffCells * cell;
    }
    return std::min(box.side / 2, std::max({levelOf(keys.accuracy).cutoffCells * cell,
                                            std::min(2.5 * box.spacing(), 0.4 * box.side),
                                            4 * splineRadiusPerSoftening * softening}));
}

} // namespace

ForceSplit::ForceSplit(const GravityKeys& keys, const Box& box, Device device)
    : softening(keys.softening.value_or(box.spacing() / 30)), mesh(chooseMesh(keys, box)),
      cutoff(chooseCutoff(keys, box, mesh, softening)),
      spectralGradient(keys.accuracy == Accuracy::High),
      openingAngle(keys.openingAngle.value_or(levelOf(keys.accuracy).openingAngle)),
      groupSize(std::min(keys.groupSize.value_or(256),
                         device == Device::Cuda ? cuda::largestGroup : largestGroup))
{
    if (keys.cutoffCells > mesh / 2.0) {
        throw InputError("gravity.cutoff_cells",
                         fmt::format("reaches beyond half the box, which is {} cells. Lower it, or "
                                     "raise gravity.mesh.",
                                     mesh / 2.0));
    }
    if (splineRadiusPerSoftening * softening > box.side / 2) {
        throw InputError("gravity.softening",
                         fmt::format("must be at most {:.4g} Mpc/h, so that the softened region "
                                     "ends within half the box.",
                                     box.side / 2 / splineRadiusPerSoftening));
    }
}

double ForceSplit::reach() const
{
    return std::max(cutoff, splineRadiusPerSoftening * softening);
}

std::string ForceSplit::summary() const
{
    return fmt::format("TreePM: mesh {}³, cutoff {:.4g} Mpc/h, softening {:.4g} Mpc/h, opening "
                       "angle {}",
                       mesh, cutoff, softening, openingAngle);
}

} // namespace trigon::nbody
