#include "core/huge_pages.hpp"
#include "device/cuda.cuh"
#include "device/pinned.hpp"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <future>

namespace trigon {
namespace {

constexpr std::size_t fewestStagedBytes = std::size_t{16} << 20U;
constexpr int mostThreads = 8;

cudaMemoryType typeOf(const void* memory)
{
    cudaPointerAttributes attributes{};
    checkCuda(cudaPointerGetAttributes(&attributes, memory), "locating memory");
    return attributes.type;
}

/// The driver moves ordinary memory into page-locked blocks on one thread, at a fifth of the speed
/// of the bus. Here several threads do, each with a block and a stream of its own.
void uploadInPieces(std::byte* to, const std::byte* from, std::size_t bytes, int threads,
                    const char* doing)
{
    int device = 0;
    checkCuda(cudaGetDevice(&device), doing);
    checkCuda(cudaStreamSynchronize(nullptr), doing);
    std::atomic<std::size_t> next = 0;
    const auto work = [&] {
        checkCuda(cudaSetDevice(device), doing);
        const PinnedBlock block(hugePageBytes);
        for (std::size_t at = next.fetch_add(block.size()); at < bytes;
             at = next.fetch_add(block.size())) {
            const std::size_t size = std::min(block.size(), bytes - at);
            std::memcpy(block.data(), from + at, size);
            checkCuda(cudaMemcpyAsync(to + at, block.data(), size, cudaMemcpyHostToDevice,
                                      cudaStreamPerThread),
                      doing);
            checkCuda(cudaStreamSynchronize(cudaStreamPerThread), doing);
        }
    };
    std::vector<std::future<void>> others(threads - 1);
    std::ranges::generate(others, [&] { return std::async(std::launch::async, work); });
    work();
    for (std::future<void>& other : others) {
        other.get();
    }
}

} // namespace

void copyWithGpu(void* to, const void* from, std::size_t bytes, const char* doing)
{
    const int threads = std::min(mostThreads, omp_get_max_threads());
    if (bytes >= fewestStagedBytes && threads > 1 && typeOf(from) == cudaMemoryTypeUnregistered &&
        typeOf(to) == cudaMemoryTypeDevice) {
        uploadInPieces(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), bytes,
                       threads, doing);
    } else {
        checkCuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), doing);
    }
}

} // namespace trigon
