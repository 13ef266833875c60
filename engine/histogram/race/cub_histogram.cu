#include "device/timer.cuh"
#include "histogram/race/cub_histogram.cuh"

#include <cub/device/device_histogram.cuh>

namespace trigon::histogram {

double timeCubHistogram(const DeviceBuffer<float>& values, const DeviceBuffer<int>& counts)
{
    std::size_t bytes = 0;
    const auto count = [&](void* space) {
        checkCuda(cub::DeviceHistogram::HistogramEven(space, bytes, values.data(), counts.data(),
                                                      static_cast<int>(counts.size()) + 1, 0.0F,
                                                      1.0F, static_cast<int>(values.size())),
                  "running CUB's histogram");
    };
    count(nullptr);
    const DeviceBuffer<std::byte> space(bytes);
    return secondsOnGpu([&] { count(space.data()); });
}

} // namespace trigon::histogram
