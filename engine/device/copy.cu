#include "core/huge_pages.hpp"
#include "core/parallel_for.hpp"
#include "device/cuda.cuh"
#include "device/pinned.hpp"
#include "device/stream_copy.hpp"

#include <algorithm>
#include <array>
#include <cstring>

namespace trigon {
namespace {

constexpr std::size_t fewestStagedBytes = std::size_t{4} << 20U;
constexpr std::size_t stripBytes = hugePageBytes / 16;

cudaMemoryType typeOf(const void* memory)
{
    cudaPointerAttributes attributes{};
    checkCuda(cudaPointerGetAttributes(&attributes, memory), "locating memory");
    return attributes.type;
}

/// The driver moves ordinary memory through page-locked blocks on one thread, at a sixth of the
/// speed of the bus. Here all threads fill or empty one block while the bus carries the other.
class Staging {
public:
    Staging(std::size_t bytes, const char* doing) : bytes_(bytes), doing_(doing)
    {
        parallelFor(0, 2, [this](std::int64_t i) { blocks_.at(i) = PinnedBlock(hugePageBytes); });
    }

    /// The strips of `from` start `spread` times their own length apart.
    void upload(std::byte* to, const std::byte* from, std::size_t spread) const
    {
        for (std::size_t piece = 0; piece < bytes_; piece += hugePageBytes) {
            forStrips(piece, [&](std::byte* staged, std::size_t at, std::size_t size) {
                copyPastCaches(staged, from + at * spread, size);
            });
            wait();
            start(to + piece, blockOf(piece), piece);
        }
        wait();
    }

    void download(std::byte* to, const std::byte* from) const
    {
        start(blockOf(0), from, 0);
        for (std::size_t piece = 0; piece < bytes_; piece += hugePageBytes) {
            wait();
            if (const std::size_t next = piece + hugePageBytes; next < bytes_) {
                start(blockOf(next), from + next, next);
            }
            forStrips(piece, [&](const std::byte* staged, std::size_t at, std::size_t size) {
                std::memcpy(to + at, staged, size);
            });
        }
    }

private:
    // A piece is named by its first byte.
    [[nodiscard]] std::byte* blockOf(std::size_t piece) const
    {
        return blocks_.at(piece / hugePageBytes % 2).data();
    }
    [[nodiscard]] std::size_t sizeOf(std::size_t piece) const
    {
        return std::min(hugePageBytes, bytes_ - piece);
    }

    template <typename Copy>
    void forStrips(std::size_t piece, Copy copy) const
    {
        parallelFor(0, tilesFor(sizeOf(piece), stripBytes), [&](std::int64_t strip) {
            const std::size_t within = strip * stripBytes;
            copy(blockOf(piece) + within, piece + within,
                 std::min(stripBytes, sizeOf(piece) - within));
        });
    }

    void start(void* to, const void* from, std::size_t piece) const
    {
        checkCuda(cudaMemcpyAsync(to, from, sizeOf(piece), cudaMemcpyDefault), doing_);
    }
    void wait() const { checkCuda(cudaStreamSynchronize(nullptr), doing_); }

    std::size_t bytes_;
    const char* doing_;
    std::array<PinnedBlock, 2> blocks_;
};

} // namespace

void copyWithGpu(void* to, const void* from, std::size_t bytes, const char* doing)
{
    const auto goes = [&](cudaMemoryType source, cudaMemoryType target) {
        return bytes >= fewestStagedBytes && threadCount() > 1 && typeOf(from) == source &&
               typeOf(to) == target;
    };
    auto* const target = static_cast<std::byte*>(to);
    const auto* const source = static_cast<const std::byte*>(from);
    if (goes(cudaMemoryTypeUnregistered, cudaMemoryTypeDevice)) {
        Staging(bytes, doing).upload(target, source, 1);
    } else if (goes(cudaMemoryTypeDevice, cudaMemoryTypeUnregistered)) {
        Staging(bytes, doing).download(target, source);
    } else {
        checkCuda(cudaMemcpy(to, from, bytes, cudaMemcpyDefault), doing);
    }
}

void uploadThroughBlocks(void* to, const void* from, std::size_t bytes)
{
    Staging(bytes, "receiving data")
        .upload(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), 1);
}

void uploadSample(void* to, const void* from, std::size_t bytes, std::size_t spread)
{
    Staging(bytes, "receiving a sample")
        .upload(static_cast<std::byte*>(to), static_cast<const std::byte*>(from), spread);
}

} // namespace trigon
