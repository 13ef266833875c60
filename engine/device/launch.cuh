#pragma once

#include "device/cuda.cuh"
#include "device/gpu.hpp"

namespace trigon {

/// Lifts a kernel's default limit on shared memory.
template <typename... Arguments>
void allowSharedBytes(void (*kernel)(Arguments...), std::size_t bytes)
{
    checkCuda(cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize,
                                   static_cast<int>(bytes)),
              "reserving shared memory");
}

/// Launches one block for each multiprocessor.
template <typename Arguments>
void launchResident(void (*kernel)(Arguments), int threads, std::size_t sharedBytes,
                    const Arguments& arguments)
{
    allowSharedBytes(kernel, sharedBytes);
    kernel<<<gpu().multiprocessors, threads, sharedBytes>>>(arguments);
}

} // namespace trigon
