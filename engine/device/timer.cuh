#pragma once

#include "device/cuda.cuh"

namespace trigon {

/// The time that the GPU takes for what `launch` puts on the default stream.
template <typename Launch>
double secondsOnGpu(Launch launch)
{
    using Event = std::unique_ptr<CUevent_st, decltype(&cudaEventDestroy)>;
    const auto makeEvent = [] {
        cudaEvent_t event = nullptr;
        checkCuda(cudaEventCreate(&event), "making a timer");
        return Event(event, cudaEventDestroy);
    };
    const Event start = makeEvent();
    const Event end = makeEvent();
    cudaEventRecord(start.get());
    launch();
    cudaEventRecord(end.get());
    checkCuda(cudaEventSynchronize(end.get()), "running a timed kernel");
    float milliseconds = 0;
    checkCuda(cudaEventElapsedTime(&milliseconds, start.get(), end.get()), "reading a timer");
    return milliseconds / 1e3;
}

} // namespace trigon
