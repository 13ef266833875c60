#pragma once

#include "device/gpu.hpp"
#include "nbody/compute/buffer.hpp"
#include "nbody/compute/executor_steps.hpp"
#include "nbody/compute/gpu_primitives.hpp"

#include <cstdint>
#include <functional>

namespace trigon::nbody {

/// Runs steps on the CPU or the GPU. A *step* is a struct of pointers into buffers whose call
/// operator does the work of one index, so the whole solver is written once for both devices. No
/// result may depend on the order of the indices: sums are integers, or have a fixed order.
///
/// Every call may throw `Cancelled`.
class Executor {
public:
    static constexpr std::size_t usualGrain = 8192;

    Executor(Device device, const Sink& sink);

    [[nodiscard]] Device device() const { return device_; }
    [[nodiscard]] bool onGpu() const { return device_ == Device::Cuda; }
    /// Whether the GPU is still at work on earlier steps.
    [[nodiscard]] bool isBusy() const;

    /// A CPU thread takes `grain` indices at a time, which should last from microseconds to 0.1 s.
    template <typename Step>
    void forEach(std::size_t count, const Step& step, std::size_t grain = usualGrain) const
    {
        if constexpr (withCuda) {
            if (onGpu()) {
                sink_->throwIfCancelled();
                cuda::forEach(count, step);
                return;
            }
        }
        forEachOnCpu(count, step, grain);
    }

    template <typename Step>
    void forEachOnCpu(std::size_t count, const Step& step, std::size_t grain = usualGrain) const
    {
        forRanges(count, grain,
                  [&step](std::size_t first, std::size_t last) { runRange(step, first, last); });
    }

    /// On the CPU's threads, whatever the device.
    void forRanges(std::size_t count, std::size_t grain,
                   const std::function<void(std::size_t first, std::size_t last)>& work) const;

    /// Makes `indices` the rising list of those below `count` for which `predicate` holds.
    template <typename Predicate>
    void select(std::size_t count, const Predicate& predicate, Buffer<std::uint32_t>& indices)
    {
        flags_.resize(count);
        forEach(count, step::Flag<Predicate>{predicate, flags_.data()});
        selectFlagged(indices);
    }

    /// A stable sort by the lowest `keyBits` bits.
    void sortPairs(Buffer<std::uint64_t>& keys, Buffer<std::uint32_t>& values, int keyBits);

    /// `to[i] = from[indices[i]]`.
    template <typename T>
    void gather(const Buffer<T>& from, const Buffer<std::uint32_t>& indices, Buffer<T>& to) const
    {
        to.resize(indices.size());
        forEach(indices.size(), step::Gather<T>{from.data(), indices.data(), to.data()});
    }

    /// `gather` in place.
    void reorder(Buffer<std::uint64_t>& values, const Buffer<std::uint32_t>& indices);

    /// `from[indices[i]]` for each i, on the host.
    template <typename T>
    [[nodiscard]] std::vector<T> fetch(const Buffer<T>& from,
                                       const Buffer<std::uint32_t>& indices) const
    {
        Buffer<T> chosen(device_);
        gather(from, indices, chosen);
        return chosen.download();
    }

    template <typename To, typename From>
    [[nodiscard]] Buffer<To> inverted(const Buffer<From>& permutation) const
    {
        Buffer<To> inverse(device_, permutation.size());
        forEach(permutation.size(), step::Invert<From, To>{permutation.data(), inverse.data()});
        return inverse;
    }

private:
    /// It takes a copy, which stores through the step's pointers cannot alias.
    template <typename Step>
    [[gnu::flatten]] static void runRange(const Step step, std::size_t first, std::size_t last)
    {
        for (std::size_t i = first; i < last; ++i) {
            step(i);
        }
    }

    void selectFlagged(Buffer<std::uint32_t>& indices);
    void sortDigit(const Buffer<std::uint64_t>& keys, const Buffer<std::uint32_t>& values,
                   unsigned shift, unsigned bits);

    Device device_;
    const Sink* sink_;
    Buffer<std::uint8_t> flags_;
    Buffer<std::uint64_t> spareKeys_;
    Buffer<std::uint32_t> spareValues_;
};

} // namespace trigon::nbody
