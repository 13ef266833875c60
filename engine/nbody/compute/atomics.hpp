#pragma once

#include "core/portable.hpp"

#include <atomic>
#include <bit>
#include <cstdint>

/// Atomic integers and bit counts for steps that run on either device.
namespace trigon::nbody {

TRIGON_HOST_DEVICE inline void addAtomically(std::uint64_t& sum, std::uint64_t term)
{
#ifdef __CUDA_ARCH__
    atomicAdd(reinterpret_cast<unsigned long long*>(&sum), term);
#else
    std::atomic_ref(sum).fetch_add(term, std::memory_order_relaxed);
#endif
}

TRIGON_HOST_DEVICE inline std::uint32_t loadAtomically(std::uint32_t& word)
{
#ifdef __CUDA_ARCH__
    return *static_cast<volatile std::uint32_t*>(&word);
#else
    return std::atomic_ref(word).load(std::memory_order_relaxed);
#endif
}

TRIGON_HOST_DEVICE inline void storeAtomically(std::uint32_t& word, std::uint32_t value)
{
#ifdef __CUDA_ARCH__
    *static_cast<volatile std::uint32_t*>(&word) = value;
#else
    std::atomic_ref(word).store(value, std::memory_order_relaxed);
#endif
}

/// Sets a flag that many threads may set, without writing where it is set already.
TRIGON_HOST_DEVICE inline void raiseFlag(std::uint32_t& flag)
{
#ifdef __CUDA_ARCH__
    if (flag == 0) { // a stale 0 from the cache costs only a store
#else
    if (loadAtomically(flag) == 0) {
#endif
        storeAtomically(flag, 1);
    }
}

/// Returns whether `word` was `expected`, and is now `value`.
TRIGON_HOST_DEVICE inline bool replaceAtomically(std::uint32_t& word, std::uint32_t expected,
                                                 std::uint32_t value)
{
#ifdef __CUDA_ARCH__
    return atomicCAS(&word, expected, value) == expected;
#else
    return std::atomic_ref(word).compare_exchange_strong(expected, value,
                                                         std::memory_order_relaxed);
#endif
}

/// Replaces `word` with `change(word)`, without writing where that is no change.
template <typename Change>
TRIGON_HOST_DEVICE void changeAtomically(std::uint32_t& word, Change change)
{
    std::uint32_t seen = loadAtomically(word);
    while (change(seen) != seen && !replaceAtomically(word, seen, change(seen))) {
        seen = loadAtomically(word);
    }
}

/// Swaps, and lets the second thread to do so see everything that the first has written.
TRIGON_HOST_DEVICE inline std::uint32_t handOver(std::uint32_t& word, std::uint32_t value)
{
#ifdef __CUDA_ARCH__
    __threadfence();
    const std::uint32_t previous = atomicExch(&word, value);
    __threadfence();
    return previous;
#else
    return std::atomic_ref(word).exchange(value, std::memory_order_acq_rel);
#endif
}

TRIGON_HOST_DEVICE inline int leadingZeros(std::uint64_t bits)
{
#ifdef __CUDA_ARCH__
    return __clzll(static_cast<long long>(bits));
#else
    return std::countl_zero(bits);
#endif
}

} // namespace trigon::nbody
