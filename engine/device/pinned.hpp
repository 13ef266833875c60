#pragma once

#include <cstddef>
#include <memory>

namespace trigon {

/// Page-locked host memory, which a GPU copies five times faster than any other. Locking costs by
/// the page, so this asks for huge ones, and blocks of a single one are kept for the next user.
class PinnedBlock {
public:
    PinnedBlock() = default;
    /// Rounded up to whole huge pages, and not initialised. Only with a GPU.
    explicit PinnedBlock(std::size_t bytes);

    [[nodiscard]] std::byte* data() const { return data_.get(); }
    [[nodiscard]] std::size_t size() const { return data_ ? data_.get_deleter().bytes : 0; }

private:
    struct Release {
        std::size_t bytes;
        void operator()(std::byte* memory) const;
    };

    std::unique_ptr<std::byte, Release> data_;
};

/// As `copyWithGpu` sends large arrays, for a smaller one that is sent often enough to repay the
/// blocks.
void uploadThroughBlocks(void* to, const void* from, std::size_t bytes);

/// Sends `bytes` to the GPU, in strips from all over a host array that is at least `spread` times
/// as long.
void uploadSample(void* to, const void* from, std::size_t bytes, std::size_t spread);

} // namespace trigon
