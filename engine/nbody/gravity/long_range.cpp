#include "nbody/gravity/long_range.hpp"

#include "nbody/background.hpp"
#include "nbody/gravity/long_range_steps.hpp"

#include <numbers>

namespace trigon::nbody {
namespace {

/// The Fourier transform of S2 at t = k × its radius. The closed form cancels for small t.
double sphereShape(double t)
{
    const double t2 = t * t;
    return t < 0.1 ? 1 - t2 / 15 + t2 * t2 / 560
                   : 12 * (2 - 2 * std::cos(t) - t * std::sin(t)) / (t2 * t2);
}

Buffer<float> greensFunction(const ForceSplit& split, const Box& box, const Executor& executor)
{
    const double source = 4 * std::numbers::pi * gravitationalConstant * box.meanDensity();
    return tabulateShells(MeshView{nullptr, split.mesh}.highestMode(), executor, [&](double n) {
        const double k = 2 * std::numbers::pi * n / box.side;
        const double shape = sphereShape(k * split.cutoff / 2);
        return -source * shape * shape / (k * k);
    });
}

} // namespace

LongRange::LongRange(const ForceSplit& split, const Box& box, Team& team)
    : split_(split), box_(box), team_(&team),
      masses_(split.mesh, split.spectralGradient ? Assignment::Pcs : Assignment::Tsc, team),
      field_(masses_.slabs()), patch_(team.device()), green_(team.slabExecutor().device()),
      deconvolution_(team.slabExecutor().device(), masses_.deconvolution(2))
{
    if (split.spectralGradient) {
        component_.emplace(masses_.slabs());
    }
}

double LongRange::bytes(const ForceSplit& split)
{
    return MassMesh::bytes(split.mesh) + (split.spectralGradient ? 2 : 1) * Mesh::bytes(split.mesh);
}

void LongRange::accelerate(const Buffer<Body>& bodies, Vec3f* accelerations,
                           Buffer<float>* potentials)
{
    const MeshView field = field_.view();
    masses_.assign(bodies);
    if (green_.size() == 0) { // no sooner, since a GPU has work by now
        green_ = greensFunction(split_, box_, team_->slabExecutor());
    }
    masses_.transformInto(field);
    team_->slabExecutor().forEach(
        field.modeCount(),
        step::Filter{field, field, field.highestMode(), green_.data(), deconvolution_.data()});
    if (component_) {
        differentiateModes(bodies, accelerations);
        if (potentials == nullptr) {
            return;
        }
    }
    const PatchView<const float> potential = toPatch(field);
    if (!component_) {
        team_->executor().forEach(
            bodies.size(),
            step::DifferenceGradient{bodies.data(), potential,
                                     static_cast<float>(-field.side / box_.side), accelerations});
    }
    if (potentials != nullptr) {
        team_->executor().forEach(bodies.size(), step::AddInterpolated{bodies.data(), potential,
                                                                       component_.has_value(),
                                                                       potentials->data()});
    }
}

void LongRange::differentiateModes(const Buffer<Body>& bodies, Vec3f* accelerations)
{
    const MeshView component = component_->view();
    const auto scale = static_cast<float>(-2 * std::numbers::pi / box_.side);
    for (int axis = 0; axis < 3; ++axis) {
        team_->slabExecutor().forEach(component.modeCount(),
                                      step::Filter{.from = field_.view(),
                                                   .to = component,
                                                   .highest = component.highestMode(),
                                                   .derivatives = {axis, noAxis}});
        team_->executor().forEach(bodies.size(),
                                  step::InterpolateComponent{bodies.data(), toPatch(component),
                                                             scale, axis, accelerations});
    }
}

PatchView<const float> LongRange::toPatch(MeshView modes)
{
    masses_.slabs().inverse(modes);
    return masses_.slabs().spread(modes.values, patch_);
}

} // namespace trigon::nbody
