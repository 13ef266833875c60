#pragma once

#include "nbody/compute/executor.hpp"
#include "nbody/compute/mesh_steps.hpp"

#include <memory>

namespace trigon::nbody {

/// Unnormalised transforms, in place, of whole meshes of one size. The same input always gives the
/// same bits, since no plan depends on a timing.
class FourierTransform {
public:
    FourierTransform() = default;
    FourierTransform(const FourierTransform&) = delete;
    FourierTransform& operator=(const FourierTransform&) = delete;
    virtual ~FourierTransform() = default;

    /// Σ f(x) exp(-ik·x).
    virtual void forward(MeshView mesh) = 0;
    /// Σ f(k) exp(ik·x).
    virtual void inverse(MeshView mesh) = 0;
};

/// By FFTW or cuFFT.
std::unique_ptr<FourierTransform> makeFourierTransform(int side, const Executor& executor);

/// The smallest even number from `least` on that has no prime factor above 5.
int fastFourierSize(double least);

namespace cuda {
std::unique_ptr<FourierTransform> makeFourierTransform(int side);
} // namespace cuda

} // namespace trigon::nbody
