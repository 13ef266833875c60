#include "correlation/triplets/triplet_paths.hpp"

#include "correlation/triplets/triplet_binning.hpp"
#include "device/gpu.hpp"

namespace trigon::correlation {

TripletPaths::TripletPaths(const TripletsJob& job, Device device)
    : binning_(job.binning()), device_(device)
{
}

std::unique_ptr<Counter> TripletPaths::counterFor(const Pass& pass, Sink& sink)
{
    if constexpr (withCuda) {
        if (device_ == Device::Cuda) {
            return countTripletsOnGpu(pass, binning_);
        }
    }
    return countTripletsOnCpu(pass, binning_, sink);
}

} // namespace trigon::correlation
