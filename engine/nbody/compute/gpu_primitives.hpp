#pragma once

#include "nbody/compute/buffer.hpp"

#include <cstddef>
#include <cstdint>

/// What `Buffer`, `Executor` and `FourierTransform` need of CUDA. All of it is ordered on the
/// default stream, and none of it is linked in a build without CUDA.
namespace trigon::nbody::cuda {

void* allocate(std::size_t bytes);
void release(void* memory);
void zero(void* memory, std::size_t bytes);
void copy(void* to, const void* from, std::size_t bytes);
bool isBusy();

/// One thread for each index. gpu_steps.cu lists the steps that it is compiled for.
template <typename Step>
void forEach(std::size_t count, const Step& step);

/// Fills the front of `indices` with those whose flag is set, and returns their number.
std::size_t selectFlagged(const Buffer<std::uint8_t>& flags, Buffer<std::uint32_t>& indices);

/// Returns whether the sorted pairs are in the spare arrays.
bool sortPairs(std::uint64_t* keys, std::uint64_t* spareKeys, std::uint32_t* values,
               std::uint32_t* spareValues, std::size_t count, int keyBits);

} // namespace trigon::nbody::cuda
