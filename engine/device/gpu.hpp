#pragma once

#include <cstddef>
#include <string>

namespace trigon {

/// Guard calls into .cu files with `if constexpr (withCuda)`: without CUDA they are not linked.
constexpr bool withCuda = TRIGON_WITH_CUDA != 0;

/// What kernels need to know of the GPU in order to size their launches.
struct Gpu {
    std::string name;
    int capability = 0; ///< 90 for sm_90
    int multiprocessors = 0;
    std::size_t memoryBytes = 0;
    std::size_t sharedBytesPerBlock = 0; ///< the most that a kernel may opt in to
    std::size_t sharedBytesPerMultiprocessor = 0;
};

/// Empty if a GPU can be used, else the reason. The first call starts CUDA.
const std::string& whyNoGpu();

inline bool hasGpu()
{
    return whyNoGpu().empty();
}

/// Throws if there is none.
const Gpu& gpu();

/// Only with a GPU.
std::size_t freeGpuBytes();

namespace detail {
std::string startCuda();
Gpu describeGpu();
} // namespace detail

} // namespace trigon
