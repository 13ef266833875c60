#pragma once

#include "device/cuda.cuh"
#include "device/gpu_full.hpp"
#include "scattering/facet_sum.hpp"

#include <algorithm>

namespace trigon::scattering {

constexpr const char* summing = "summing form factors";

/// GPU memory on the calling thread's own stream.
template <typename T>
class StreamBuffer {
public:
    explicit StreamBuffer(std::size_t size) : bytes_(std::max<std::size_t>(size, 1) * sizeof(T))
    {
        const cudaError_t status = cudaMallocAsync(&data_, bytes_, cudaStreamPerThread);
        if (status == cudaErrorMemoryAllocation) {
            cudaGetLastError();
            throw GpuFull("The GPU has no memory left for the sums.");
        }
        checkCuda(status, "allocating memory");
    }
    explicit StreamBuffer(std::span<const T> host) : StreamBuffer(host.size())
    {
        checkCuda(cudaMemcpyAsync(data_, host.data(), host.size_bytes(), cudaMemcpyHostToDevice,
                                  cudaStreamPerThread),
                  "receiving data");
    }
    StreamBuffer(const StreamBuffer&) = delete;
    StreamBuffer& operator=(const StreamBuffer&) = delete;
    ~StreamBuffer() { cudaFreeAsync(data_, cudaStreamPerThread); }

    [[nodiscard]] T* data() const { return data_; }
    void zero() { checkCuda(cudaMemsetAsync(data_, 0, bytes_, cudaStreamPerThread), summing); }

private:
    T* data_ = nullptr;
    std::size_t bytes_;
};

inline void finishStream()
{
    checkLaunch(summing);
    checkCuda(cudaStreamSynchronize(cudaStreamPerThread), summing);
}

template <typename Number>
void download(const StreamBuffer<Number>& buffer, Sums sums)
{
    finishStream(); // first, so that no staging buffer of the driver waits for the kernel
    checkCuda(cudaMemcpyAsync(sums.data(), buffer.data(), sums.size_bytes(), cudaMemcpyDeviceToHost,
                              cudaStreamPerThread),
              "returning results");
    finishStream();
}

} // namespace trigon::scattering
