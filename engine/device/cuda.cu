#include "core/error.hpp"
#include "core/text.hpp"
#include "device/cuda.cuh"
#include "device/gpu.hpp"
#include "device/gpu_full.hpp"

#include <cstdint>

namespace trigon {

std::string detail::startCuda()
{
    int count = 0;
    cudaError_t status = cudaGetDeviceCount(&count);
    if (status == cudaErrorInsufficientDriver) {
        return "there is no NVIDIA driver, or it is older than this build's CUDA";
    }
    if (status == cudaSuccess) {
        status = cudaSetDevice(0);
    }
    if (status != cudaSuccess) {
        return cudaGetErrorString(status);
    }
    // Freed buffers stay in the pool, so a warm worker does not pay for allocation again.
    cudaMemPool_t pool = nullptr;
    std::uint64_t keep = std::uint64_t{4} << 30U;
    checkCuda(cudaDeviceGetDefaultMemPool(&pool, 0), "finding the memory pool");
    checkCuda(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &keep),
              "setting up the memory pool");
    freeOnGpu(allocateOnGpu(1));
    return {};
}

Gpu detail::describeGpu()
{
    cudaDeviceProp properties{};
    checkCuda(cudaGetDeviceProperties(&properties, 0), "asking for the GPU's properties");
    return {properties.name,
            10 * properties.major + properties.minor,
            properties.multiProcessorCount,
            properties.totalGlobalMem,
            properties.sharedMemPerBlockOptin,
            properties.sharedMemPerMultiprocessor};
}

std::size_t freeGpuBytes()
{
    std::size_t free = 0;
    std::size_t total = 0;
    checkCuda(cudaMemGetInfo(&free, &total), "asking for free memory");
    return free;
}

void checkCuda(cudaError_t status, const char* doing)
{
    if (status != cudaSuccess) {
        throw Error(std::string("The GPU failed while ") + doing + ": " +
                    cudaGetErrorString(status) + '.');
    }
}

void* allocateOnGpu(std::size_t bytes)
{
    void* memory = nullptr;
    const cudaError_t status = bytes == 0 ? cudaSuccess : cudaMallocAsync(&memory, bytes, nullptr);
    if (status == cudaErrorMemoryAllocation) {
        cudaGetLastError();
        throw GpuFull("The job needs another " + formatBytes(static_cast<double>(bytes)) +
                      " of GPU memory, and " + formatBytes(static_cast<double>(freeGpuBytes())) +
                      " are free.");
    }
    checkCuda(status, "allocating memory");
    return memory;
}

void freeOnGpu(void* memory)
{
    if (memory != nullptr) {
        cudaFreeAsync(memory, nullptr);
    }
}

} // namespace trigon
