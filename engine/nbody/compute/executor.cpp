#include "nbody/compute/executor.hpp"

#include "core/parallel_for.hpp"

#include <algorithm>
#include <utility>

namespace trigon::nbody {

Executor::Executor(Device device, const Sink& sink)
    : device_(device), sink_(&sink), flags_(device), spareKeys_(device), spareValues_(device)
{
}

bool Executor::isBusy() const
{
    if constexpr (withCuda) {
        return onGpu() && cuda::isBusy();
    }
    return false;
}

void Executor::forRanges(std::size_t count, std::size_t grain,
                         const std::function<void(std::size_t, std::size_t)>& work) const
{
    parallelFor(0, tilesFor(count, grain), [&](std::size_t range) {
        sink_->throwIfCancelled();
        work(range * grain, std::min(count, (range + 1) * grain));
    });
}

void Executor::selectFlagged(Buffer<std::uint32_t>& indices)
{
    indices.resize(flags_.size() + 1); // both devices write one past the end
    if constexpr (withCuda) {
        if (onGpu() && flags_.size() > 0) {
            indices.truncate(cuda::selectFlagged(flags_, indices));
            return;
        }
    }
    const std::span<const std::uint8_t> flags(flags_.data(), flags_.size());
    std::uint32_t* const chosen = indices.data();
    std::size_t count = 0;
    for (std::uint32_t i = 0; i < flags.size(); ++i) {
        chosen[count] = i;
        count += flags[i];
    }
    indices.truncate(count);
}

/// One pass of a radix sort, into the spare arrays.
void Executor::sortDigit(const Buffer<std::uint64_t>& keys, const Buffer<std::uint32_t>& values,
                         unsigned shift, unsigned bits)
{
    constexpr std::size_t grain = 1U << 17U;
    const std::size_t digits = std::size_t{1} << bits;
    const std::size_t ranges = (keys.size() + grain - 1) / grain;
    std::vector<std::uint32_t> places(ranges * digits);
    const auto digitOf = [=, keys = keys.data()](std::size_t i) {
        return (keys[i] >> shift) & (digits - 1);
    };
    forRanges(keys.size(), grain, [&](std::size_t first, std::size_t last) {
        runRange([digitOf,
                  tally = &places[first / grain * digits]](std::size_t i) { ++tally[digitOf(i)]; },
                 first, last);
    });
    std::uint32_t next = 0;
    for (std::size_t digit = 0; digit < digits; ++digit) {
        for (std::size_t range = 0; range < ranges; ++range) {
            const std::uint32_t tally = std::exchange(places[range * digits + digit], next);
            next += tally;
        }
    }
    forRanges(keys.size(), grain, [&](std::size_t first, std::size_t last) {
        runRange(
            [digitOf, place = &places[first / grain * digits], keys = keys.data(),
             values = values.data(), toKeys = spareKeys_.data(),
             toValues = spareValues_.data()](std::size_t i) {
                const std::uint32_t to = place[digitOf(i)]++;
                toKeys[to] = keys[i];
                toValues[to] = values[i];
            },
            first, last);
    });
}

void Executor::sortPairs(Buffer<std::uint64_t>& keys, Buffer<std::uint32_t>& values, int keyBits)
{
    spareKeys_.resize(keys.size());
    spareValues_.resize(keys.size());
    const auto takeSpares = [&] {
        std::swap(keys, spareKeys_);
        std::swap(values, spareValues_);
    };
    if constexpr (withCuda) {
        if (onGpu()) {
            if (cuda::sortPairs(keys.data(), spareKeys_.data(), values.data(), spareValues_.data(),
                                keys.size(), keyBits)) {
                takeSpares();
            }
            return;
        }
    }
    constexpr int digitBits = 10;
    for (int shift = 0; shift < keyBits; shift += digitBits) {
        sortDigit(keys, values, shift, std::min(digitBits, keyBits - shift));
        takeSpares();
    }
}

void Executor::reorder(Buffer<std::uint64_t>& values, const Buffer<std::uint32_t>& indices)
{
    gather(values, indices, spareKeys_);
    std::swap(values, spareKeys_);
}

} // namespace trigon::nbody
