#include "nbody/compute/fourier.hpp"

#include <fftw3.h>

#include <cmath>
#include <mutex>
#include <type_traits>

namespace trigon::nbody {
namespace {

/// FFTW's planner is not thread-safe, though its plans are.
std::recursive_mutex& plannerMutex()
{
    static std::recursive_mutex mutex;
    return mutex;
}

struct DestroyPlan {
    void operator()(fftwf_plan plan) const
    {
        const std::scoped_lock lock(plannerMutex());
        fftwf_destroy_plan(plan);
    }
};
using Plan = std::unique_ptr<std::remove_pointer_t<fftwf_plan>, DestroyPlan>;

fftwf_complex* asComplex(float* values)
{
    return reinterpret_cast<fftwf_complex*>(values);
}

/// Plane by plane and then along x. That can be cancelled, stays
/// in cache, and gives the same bits with any number of threads.
class SlabTransform : public FourierTransform {
public:
    SlabTransform(int side, const Executor& executor) : executor_(&executor)
    {
        const MeshView layout{nullptr, side};
        const int columns = layout.modesPerRow();
        const unsigned flags = FFTW_ESTIMATE;
        const unsigned anyPlane = layout.planeStride() % 4 == 0 ? flags : flags | FFTW_UNALIGNED;
        const Buffer<float> sample(Device::Cpu, layout.planeStride());
        float* const real = sample.data();
        fftwf_complex* const modes = asComplex(real);

        const std::scoped_lock lock(plannerMutex());
        planeForward_.reset(fftwf_plan_dft_r2c_2d(side, side, real, modes, anyPlane));
        planeInverse_.reset(fftwf_plan_dft_c2r_2d(side, side, modes, real, anyPlane));
        const auto alongX = [&](int sign) {
            return fftwf_plan_many_dft(1, &side, columns, modes, nullptr, columns, 1, modes,
                                       nullptr, columns, 1, sign, flags);
        };
        sheetForward_.reset(alongX(FFTW_FORWARD));
        sheetInverse_.reset(alongX(FFTW_BACKWARD));
    }

    void forward(MeshView mesh) override
    {
        forPlanes(mesh, [&](float* plane) {
            fftwf_execute_dft_r2c(planeForward_.get(), plane, asComplex(plane));
        });
        transformAlongX(mesh, sheetForward_);
    }

    void inverse(MeshView mesh) override
    {
        transformAlongX(mesh, sheetInverse_);
        forPlanes(mesh, [&](float* plane) {
            fftwf_execute_dft_c2r(planeInverse_.get(), asComplex(plane), plane);
        });
    }

private:
    static constexpr std::size_t planesPerTask = 4;

    template <typename Work>
    void forPlanes(MeshView mesh, Work work) const
    {
        executor_->forRanges(mesh.side, planesPerTask, [&](std::size_t first, std::size_t last) {
            for (std::size_t x = first; x < last; ++x) {
                work(mesh.values + x * mesh.planeStride());
            }
        });
    }

    /// Each sheet of constant y is copied out, so that its rows lie together.
    void transformAlongX(MeshView mesh, const Plan& plan) const
    {
        executor_->forRanges(mesh.side, planesPerTask, [&](std::size_t first, std::size_t last) {
            const Buffer<float> sheet(Device::Cpu, mesh.planeStride());
            const std::size_t width = mesh.rowStride();
            for (std::size_t y = first; y < last; ++y) {
                const auto row = [&](int x) {
                    return mesh.values + x * mesh.planeStride() + y * width;
                };
                for (int x = 0; x < mesh.side; ++x) {
                    std::copy_n(row(x), width, sheet.data() + x * width);
                }
                fftwf_execute_dft(plan.get(), asComplex(sheet.data()), asComplex(sheet.data()));
                for (int x = 0; x < mesh.side; ++x) {
                    std::copy_n(sheet.data() + x * width, width, row(x));
                }
            }
        });
    }

    const Executor* executor_;
    Plan planeForward_;
    Plan planeInverse_;
    Plan sheetForward_;
    Plan sheetInverse_;
};

} // namespace

std::unique_ptr<FourierTransform> makeFourierTransform(int side, const Executor& executor)
{
    if constexpr (withCuda) {
        if (executor.onGpu()) {
            return cuda::makeFourierTransform(side);
        }
    }
    return std::make_unique<SlabTransform>(side, executor);
}

int fastFourierSize(double least)
{
    for (int size = 2 * std::max(1, static_cast<int>(std::ceil(least / 2 - 1e-9)));; size += 2) {
        int rest = size;
        for (const int prime : {2, 3, 5}) {
            while (rest % prime == 0) {
                rest /= prime;
            }
        }
        if (rest == 1) {
            return size;
        }
    }
}

} // namespace trigon::nbody
