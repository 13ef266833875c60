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

LongRange::LongRange(const ForceSplit& split, const Box& box, const Executor& executor)
    : box_(box.side), executor_(&executor),
      masses_(split.mesh, split.spectralGradient ? Assignment::Pcs : Assignment::Tsc, executor),
      field_(split.mesh, executor.device()), green_(greensFunction(split, box, executor)),
      deconvolution_(executor.device(), masses_.deconvolution(2))
{
    if (split.spectralGradient) {
        component_.emplace(split.mesh, executor.device());
    }
}

double LongRange::bytes(const ForceSplit& split)
{
    return MassMesh::bytes(split.mesh) + (split.spectralGradient ? 2 : 1) * Mesh::bytes(split.mesh);
}

void LongRange::accelerate(const Buffer<Body>& bodies, Vec3f* accelerations, float* potentials)
{
    const MeshView field = field_.view();
    masses_.assign(bodies);
    masses_.transformInto(field);
    executor_->forEach(field.modeCount(), step::Filter{field, field, field.highestMode(),
                                                       green_.data(), deconvolution_.data()});
    if (component_) {
        differentiateModes(bodies, accelerations);
    }
    if (!component_ || potentials != nullptr) {
        masses_.fourier().inverse(field);
    }
    if (!component_) {
        executor_->forEach(bodies.size(),
                           step::DifferenceGradient{bodies.data(), field,
                                                    static_cast<float>(-field.side / box_),
                                                    accelerations});
    }
    if (potentials != nullptr) {
        executor_->forEach(
            bodies.size(),
            step::AddInterpolated{bodies.data(), field, component_.has_value(), potentials});
    }
}

void LongRange::differentiateModes(const Buffer<Body>& bodies, Vec3f* accelerations)
{
    const MeshView component = component_->view();
    const auto scale = static_cast<float>(-2 * std::numbers::pi / box_);
    for (int axis = 0; axis < 3; ++axis) {
        executor_->forEach(component.modeCount(), step::Filter{.from = field_.view(),
                                                               .to = component,
                                                               .highest = component.highestMode(),
                                                               .derivatives = {axis, noAxis}});
        masses_.fourier().inverse(component);
        executor_->forEach(bodies.size(), step::InterpolateComponent{bodies.data(), component,
                                                                     scale, axis, accelerations});
    }
}

} // namespace trigon::nbody
