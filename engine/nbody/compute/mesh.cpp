#include "nbody/compute/mesh.hpp"

#include "core/parallel_for.hpp"
#include "nbody/compute/deposit_steps.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace trigon::nbody {
namespace {

template <int Order>
void deposit(const Deposit& work, const Executor& executor)
{
    if (executor.onGpu()) {
        const step::DepositSheet<Order> sheets{work};
        executor.forEach(sheets.indices(), sheets);
    } else {
        executor.forEachOnCpu(work.count, step::DepositBody<Order>{work, threadCount() > 1});
    }
}

} // namespace

MassMesh::MassMesh(int side, Assignment assignment, Team& team)
    : side_(side), assignment_(assignment), team_(&team), slabs_(side, team), patch_(team.device())
{
}

void MassMesh::assign(const Buffer<Body>& bodies, bool interlaced)
{
    particles_ = team_->ranks().total(bodies.size());
    patch_.resize(slabs_.fitPatch());
    patch_.zero();
    constexpr std::array byAssignment{deposit<1>, deposit<2>, deposit<3>, deposit<4>};
    byAssignment.at(static_cast<std::size_t>(assignment_))({bodies.data(),
                                                            bodies.size(),
                                                            {patch_.data(), slabs_.patchLayout()},
                                                            interlaced ? 0x80000000U : 0},
                                                           team_->executor());
    grains_ = slabs_.collect(patch_, slab_);
}

double MassMesh::meanGrains() const
{
    return grainsPerMeanMass * static_cast<double>(particles_) / std::pow(side_, 3);
}

void MassMesh::transformInto(MeshView modes)
{
    const double allGrains = grainsPerMeanMass * static_cast<double>(particles_);
    team_->slabExecutor().forEach(modes.floats(),
                                  step::MassContrast{grains_, std::llround(meanGrains()),
                                                     static_cast<float>(1 / allGrains),
                                                     modes.values},
                                  1U << 16U);
    slabs_.forward(modes);
}

std::vector<float> MassMesh::deconvolution(int power) const
{
    const int order = 1 + static_cast<int>(assignment_);
    std::vector<float> factors{1};
    for (int n = 1; n <= side_ / 2; ++n) {
        const double angle = std::numbers::pi * n / side_;
        factors.push_back(static_cast<float>(std::pow(angle / std::sin(angle), power * order)));
    }
    return factors;
}

Buffer<float> tabulateShells(int highestMode, const Executor& executor,
                             const std::function<double(double)>& factor)
{
    std::vector<float> table(3 * highestMode * highestMode + 1);
    executor.forRanges(table.size(), 16384, [&](std::size_t first, std::size_t last) {
        for (std::size_t shell = std::max<std::size_t>(first, 1); shell < last; ++shell) {
            table[shell] = static_cast<float>(factor(std::sqrt(static_cast<double>(shell))));
        }
    });
    return {executor.device(), table};
}

} // namespace trigon::nbody
