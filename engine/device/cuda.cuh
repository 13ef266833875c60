#pragma once

#include <cuda_runtime.h>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace trigon {

constexpr int warpLanes = 32;
constexpr unsigned allLanes = 0xFFFFFFFFU;

/// Throws an `Error` unless `status` is success. `doing` completes "The GPU failed while ...".
void checkCuda(cudaError_t status, const char* doing);

/// Call after a launch. It does not wait for the kernel.
inline void checkLaunch(const char* doing)
{
    checkCuda(cudaGetLastError(), doing);
}

/// Waits for everything launched so far.
inline void finishOnGpu(const char* doing)
{
    checkLaunch(doing);
    checkCuda(cudaDeviceSynchronize(), doing);
}

constexpr unsigned blocksFor(std::size_t items, unsigned blockSize)
{
    return static_cast<unsigned>((items + blockSize - 1) / blockSize);
}

__device__ inline std::int64_t threadInGrid()
{
    return std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
}

/// Ordered on the default stream.
void* allocateOnGpu(std::size_t bytes);
void freeOnGpu(void* memory);
/// In any direction, and quicker than `cudaMemcpy` for large arrays.
void copyWithGpu(void* to, const void* from, std::size_t bytes, const char* doing);

/// An array in GPU memory. Its operations are ordered on the default stream.
template <typename T>
class DeviceBuffer {
public:
    DeviceBuffer() = default;
    /// Not initialised.
    explicit DeviceBuffer(std::size_t size)
        : data_(static_cast<T*>(allocateOnGpu(size * sizeof(T)))), size_(size)
    {
    }
    explicit DeviceBuffer(std::span<const T> host) : DeviceBuffer(host.size()) { upload(host); }

    [[nodiscard]] T* data() const { return data_.get(); }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] std::size_t bytes() const { return size_ * sizeof(T); }

    void zero() { checkCuda(cudaMemsetAsync(data(), 0, bytes()), "clearing memory"); }

    /// Fills the front of the buffer.
    void upload(std::span<const T> host)
    {
        copyWithGpu(data(), host.data(), host.size_bytes(), "receiving data");
    }

    /// Copies the front of the buffer.
    void download(std::span<T> host) const
    {
        copyWithGpu(host.data(), data(), host.size_bytes(), "returning results");
    }

    [[nodiscard]] std::vector<T> download() const
    {
        std::vector<T> host(size_);
        download(host);
        return host;
    }

private:
    struct Free {
        void operator()(T* memory) const { freeOnGpu(memory); }
    };

    std::unique_ptr<T, Free> data_;
    std::size_t size_ = 0;
};

/// For CUB's calls, which first tell their need of scratch memory and work when they are given it:
/// `call(memory, bytes)` makes one, and returns its status.
template <typename Call>
void callWithScratch(const char* doing, Call call)
{
    std::size_t bytes = 0;
    checkCuda(call(nullptr, bytes), doing);
    const DeviceBuffer<std::byte> scratch(bytes);
    checkCuda(call(scratch.data(), bytes), doing);
}

} // namespace trigon
