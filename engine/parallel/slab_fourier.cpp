#include "parallel/slab_fourier.hpp"

#include "core/error.hpp"
#include "core/parallel_for.hpp"
#include "parallel/group_handle.hpp"

#include <fftw3-mpi.h>

#include <type_traits>

namespace trigon::parallel {
namespace {

using Plan = std::unique_ptr<std::remove_pointer_t<fftwf_plan>, decltype(&fftwf_destroy_plan)>;

/// Lets FFTW use the solver's threads rather than start its own.
void runJobs(void* (*work)(char*), char* jobs, std::size_t jobBytes, int count, void* /*data*/)
{
    parallelFor(0, count, [=](std::int64_t job) { work(jobs + job * jobBytes); });
}

bool startFftw()
{
    fftwf_init_threads();
    fftwf_threads_set_callback(runJobs, nullptr);
    fftwf_mpi_init();
    return true;
}

fftwf_complex* asModes(float* slab)
{
    return reinterpret_cast<fftwf_complex*>(slab);
}

} // namespace

struct SlabFourier::Plans {
    Plan forward{nullptr, fftwf_destroy_plan};
    Plan inverse{nullptr, fftwf_destroy_plan};
};

SlabFourier::SlabFourier(Group owners, int side)
    : owners_(std::move(owners)), plans_(std::make_unique<Plans>())
{
    [[maybe_unused]] static const bool started = startFftw();
    MPI_Comm communicator = owners_.handle().communicator;
    std::ptrdiff_t unused = 0;
    floats_ = 2 * fftwf_mpi_local_size_3d_transposed(side, side, side / 2 + 1, communicator,
                                                     &unused, &unused, &unused, &unused);
    const std::unique_ptr<float, decltype(&fftwf_free)> sample(fftwf_alloc_real(floats_),
                                                               fftwf_free);
    float* const real = sample.get();
    fftwf_plan_with_nthreads(threadCount());
    plans_->forward.reset(fftwf_mpi_plan_dft_r2c_3d(side, side, side, real, asModes(real),
                                                    communicator,
                                                    FFTW_ESTIMATE | FFTW_MPI_TRANSPOSED_OUT));
    plans_->inverse.reset(fftwf_mpi_plan_dft_c2r_3d(side, side, side, asModes(real), real,
                                                    communicator,
                                                    FFTW_ESTIMATE | FFTW_MPI_TRANSPOSED_IN));
    fftwf_plan_with_nthreads(1);
    if (!plans_->forward || !plans_->inverse) {
        throw Error("FFTW cannot transform a mesh of this size on this many ranks.");
    }
}

SlabFourier::~SlabFourier() = default;

void SlabFourier::forward(float* slab) const
{
    owners_.handle().wait(
        [&] { fftwf_mpi_execute_dft_r2c(plans_->forward.get(), slab, asModes(slab)); });
}

void SlabFourier::inverse(float* slab) const
{
    owners_.handle().wait(
        [&] { fftwf_mpi_execute_dft_c2r(plans_->inverse.get(), asModes(slab), slab); });
}

} // namespace trigon::parallel
