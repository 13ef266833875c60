#pragma once

#include "device/cuda.cuh"

namespace trigon::histogram {

/// Bins values from 0 to 1 with CUB's `HistogramEven`, into as many bins as there are `counts`.
/// Returns the GPU's seconds, which leave out allocating the work space.
double timeCubHistogram(const DeviceBuffer<float>& values, const DeviceBuffer<int>& counts);

} // namespace trigon::histogram
