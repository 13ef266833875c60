#include "core/huge_pages.hpp"
#include "device/cuda.cuh"
#include "device/pinned.hpp"

#include <sys/mman.h>

#include <cstdlib>
#include <mutex>

namespace trigon {
namespace {

constexpr std::size_t mostSpares = 32;

struct Spares {
    std::mutex mutex;
    std::vector<std::byte*> blocks;
};

Spares& spares()
{
    static Spares kept;
    return kept;
}

std::byte* takeSpare()
{
    const std::scoped_lock lock(spares().mutex);
    if (spares().blocks.empty()) {
        return nullptr;
    }
    std::byte* block = spares().blocks.back();
    spares().blocks.pop_back();
    return block;
}

std::byte* pin(std::size_t bytes)
{
    auto* block = static_cast<std::byte*>(std::aligned_alloc(hugePageBytes, bytes));
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    madvise(block, bytes, MADV_HUGEPAGE);
    // The driver would fetch the pages under its lock, one thread after another.
    constexpr std::size_t page = 4096;
    for (std::size_t at = 0; at < bytes; at += page) {
        block[at] = {};
    }
    if (cudaHostRegister(block, bytes, cudaHostRegisterPortable) != cudaSuccess) {
        cudaGetLastError(); // copies from it still work, only more slowly
    }
    return block;
}

} // namespace

PinnedBlock::PinnedBlock(std::size_t bytes)
{
    bytes = (bytes + hugePageBytes - 1) / hugePageBytes * hugePageBytes;
    std::byte* spare = bytes == hugePageBytes ? takeSpare() : nullptr;
    data_ = {spare != nullptr ? spare : pin(bytes), Release{bytes}};
}

void PinnedBlock::Release::operator()(std::byte* memory) const
{
    const std::scoped_lock lock(spares().mutex);
    if (bytes == hugePageBytes && spares().blocks.size() < mostSpares) {
        spares().blocks.push_back(memory);
        return;
    }
    if (cudaHostUnregister(memory) != cudaSuccess) {
        cudaGetLastError();
    }
    std::free(memory);
}

} // namespace trigon
