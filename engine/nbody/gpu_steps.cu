#include "device/cuda.cuh"
#include "nbody/analysis/friends_steps.hpp"
#include "nbody/analysis/picture_steps.hpp"
#include "nbody/analysis/power_steps.hpp"
#include "nbody/compute/deposit_steps.hpp"
#include "nbody/compute/executor_steps.hpp"
#include "nbody/compute/gpu_primitives.hpp"
#include "nbody/compute/tree_steps.hpp"
#include "nbody/gravity/boundary_steps.hpp"
#include "nbody/gravity/ewald_steps.hpp"
#include "nbody/gravity/long_range_steps.hpp"
#include "nbody/gravity/short_range_steps.hpp"
#include "nbody/initial_steps.hpp"
#include "nbody/integrator_steps.hpp"
#include "nbody/particle_steps.hpp"

namespace trigon::nbody::cuda {
namespace {

constexpr unsigned blockSize = 128;

template <typename Step>
__global__ void __launch_bounds__(blockSize)
    stepKernel(std::size_t count, const __grid_constant__ Step step)
{
    if (const std::size_t i = threadInGrid(); i < count) {
        step(i);
    }
}

} // namespace

template <typename Step>
void forEach(std::size_t count, const Step& step)
{
    if (count > 0) {
        stepKernel<<<blocksFor(count, blockSize), blockSize>>>(count, step);
        checkLaunch("computing gravity");
    }
}

// Every step that an executor runs. The linker names any that is missing.
template void forEach(std::size_t, const step::AddInterpolated&);
template void forEach(std::size_t, const step::AddSquare&);
template void forEach(std::size_t, const step::AddValue&);
template void forEach(std::size_t, const step::DepositSheet<1>&);
template void forEach(std::size_t, const step::DepositSheet<2>&);
template void forEach(std::size_t, const step::DepositSheet<3>&);
template void forEach(std::size_t, const step::DepositSheet<4>&);
template void forEach(std::size_t, const step::DifferenceGradient&);
template void forEach(std::size_t, const step::Displace&);
template void forEach(std::size_t, const step::Drift&);
template void forEach(std::size_t, const step::Enumerate&);
template void forEach(std::size_t, const step::EwaldPairs&);
template void forEach(std::size_t, const step::Filter&);
template void forEach(std::size_t, const step::Flag<step::HasActiveOrigin>&);
template void forEach(std::size_t, const step::Flag<step::InDomain>&);
template void forEach(std::size_t, const step::Flag<step::InFlaggedCell>&);
template void forEach(std::size_t, const step::Flag<step::IsFlaggedNearPeer>&);
template void forEach(std::size_t, const step::Flag<step::IsNearPeer>&);
template void forEach(std::size_t, const step::Flag<step::IsOpened>&);
template void forEach(std::size_t, const step::Flag<step::IsTaken>&);
template void forEach(std::size_t, const step::Flag<step::RowIsMultiple>&);
template void forEach(std::size_t, const step::Flag<step::StartsCell>&);
template void forEach(std::size_t, const step::Flag<step::StartsLeaf>&);
template void forEach(std::size_t, const step::FlagActiveCell&);
template void forEach(std::size_t, const step::FlagForPeer&);
template void forEach(std::size_t, const step::FlagNeighbours&);
template void forEach(std::size_t, const step::Gather<Body>&);
template void forEach(std::size_t, const step::Gather<Vec3f>&);
template void forEach(std::size_t, const step::Gather<std::uint64_t>&);
template void forEach(std::size_t, const step::Gather<std::uint8_t>&);
template void forEach(std::size_t, const step::GrowTree&);
template void forEach(std::size_t, const step::Interlace&);
template void forEach(std::size_t, const step::InterpolateComponent&);
template void forEach(std::size_t, const step::Invert<Row, std::uint32_t>&);
template void forEach(std::size_t, const step::Invert<std::uint32_t, Row>&);
template void forEach(std::size_t, const step::Kick&);
template void forEach(std::size_t, const step::LabelByOrigin&);
template void forEach(std::size_t, const step::LinkAlongCurve&);
template void forEach(std::size_t, const step::LinkFriends&);
template void forEach(std::size_t, const step::MassContrast&);
template void forEach(std::size_t, const step::MeasureStray&);
template void forEach(std::size_t, const step::MortonKey&);
template void forEach(std::size_t, const step::PackOffer&);
template void forEach(std::size_t, const step::PlaceOnLattice&);
template void forEach(std::size_t, const step::ProjectSlab&);
template void forEach(std::size_t, const step::SeedMode&);
template void forEach(std::size_t, const step::ShowParticle&);
template void forEach(std::size_t, const step::SumEnergies&);
template void forEach(std::size_t, const step::SumShell&);

} // namespace trigon::nbody::cuda
