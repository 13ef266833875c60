#include "nbody/compute/buffer.hpp"

#include "device/gpu.hpp"
#include "nbody/compute/gpu_primitives.hpp"

#include <cstring>
#include <new>

namespace trigon::nbody {
namespace {

constexpr std::align_val_t cacheLine{64};

} // namespace

void Memory::Release::operator()(void* bytes) const
{
    if constexpr (withCuda) {
        if (device == Device::Cuda) {
            cuda::release(bytes);
            return;
        }
    }
    ::operator delete(bytes, cacheLine);
}

void Memory::reserve(std::size_t bytes)
{
    if (bytes <= capacity_) {
        return;
    }
    const std::size_t wanted = capacity_ == 0 ? bytes : bytes + bytes / 8; // it will grow again
    bytes_.reset();
    capacity_ = 0;
    if constexpr (withCuda) {
        if (device() == Device::Cuda) {
            bytes_.reset(cuda::allocate(wanted));
        }
    }
    if (device() == Device::Cpu) {
        bytes_.reset(::operator new(wanted, cacheLine));
    }
    capacity_ = wanted;
}

void Memory::zero(std::size_t bytes)
{
    if (bytes == 0) {
        return;
    }
    if constexpr (withCuda) {
        if (device() == Device::Cuda) {
            cuda::zero(data(), bytes);
            return;
        }
    }
    std::memset(data(), 0, bytes);
}

void Memory::copy(void* to, const void* from, std::size_t bytes) const
{
    if (bytes == 0) {
        return;
    }
    if constexpr (withCuda) {
        if (device() == Device::Cuda) {
            cuda::copy(to, from, bytes);
            return;
        }
    }
    std::memcpy(to, from, bytes);
}

} // namespace trigon::nbody
