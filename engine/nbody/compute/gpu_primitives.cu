#include "device/cuda.cuh"
#include "nbody/compute/gpu_primitives.hpp"

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>
#include <thrust/iterator/counting_iterator.h>

namespace trigon::nbody::cuda {

void* allocate(std::size_t bytes)
{
    return allocateOnGpu(bytes);
}

void release(void* memory)
{
    freeOnGpu(memory);
}

void zero(void* memory, std::size_t bytes)
{
    checkCuda(cudaMemsetAsync(memory, 0, bytes), "clearing memory");
}

void copy(void* to, const void* from, std::size_t bytes)
{
    copyWithGpu(to, from, bytes, "copying");
}

bool isBusy()
{
    return cudaStreamQuery(nullptr) == cudaErrorNotReady;
}

std::size_t selectFlagged(const Buffer<std::uint8_t>& flags, Buffer<std::uint32_t>& indices)
{
    std::uint32_t* const tally = indices.data() + flags.size();
    callWithScratch("selecting particles", [&](void* memory, std::size_t& bytes) {
        return cub::DeviceSelect::Flagged(memory, bytes,
                                          thrust::counting_iterator<std::uint32_t>(0), flags.data(),
                                          indices.data(), tally, static_cast<int>(flags.size()));
    });
    std::uint32_t count = 0;
    copy(&count, tally, sizeof(count));
    return count;
}

bool sortPairs(std::uint64_t* keys, std::uint64_t* spareKeys, std::uint32_t* values,
               std::uint32_t* spareValues, std::size_t count, int keyBits)
{
    cub::DoubleBuffer<std::uint64_t> bothKeys(keys, spareKeys);
    cub::DoubleBuffer<std::uint32_t> bothValues(values, spareValues);
    callWithScratch("sorting particles", [&](void* memory, std::size_t& bytes) {
        return cub::DeviceRadixSort::SortPairs(memory, bytes, bothKeys, bothValues,
                                               static_cast<int>(count), 0, keyBits);
    });
    return bothKeys.Current() == spareKeys;
}

} // namespace trigon::nbody::cuda
