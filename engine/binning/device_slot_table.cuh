#pragma once

#include "binning/slot_table.hpp"
#include "device/cuda.cuh"

namespace trigon {

/// A `SlotTable` as a kernel's parameter.
struct SlotTableArgument {
    SlotLookup lookup;
    const std::uint32_t* words = nullptr;
    int cells = 0;
    /// Shared memory holds 2^copyShift interleaved copies. With 32, lanes never share a bank.
    int copyShift = 0;

    [[nodiscard]] __host__ __device__ int sharedWords() const { return cells << copyShift; }
};

class DeviceSlotTable {
public:
    explicit DeviceSlotTable(const SlotTable& table)
        : lookup_(table.lookup()), words_(std::span(table.words()))
    {
    }

    /// With as many copies as fit into `sharedBytes`, and at least one.
    [[nodiscard]] SlotTableArgument argument(std::size_t sharedBytes) const
    {
        int copyShift = 5;
        while (copyShift > 0 && (words_.bytes() << copyShift) > sharedBytes) {
            --copyShift;
        }
        return {lookup_, words_.data(), static_cast<int>(words_.size()), copyShift};
    }

private:
    SlotLookup lookup_;
    DeviceBuffer<std::uint32_t> words_;
};

/// A block's copy of a table. All its threads construct it, and must then synchronise.
///
/// It is looked up by y / 2, since capping a float at 1 takes no instruction of its own.
class SharedSlotTable {
public:
    __device__ SharedSlotTable(const SlotTableArgument& table, std::uint32_t* memory)
        : cellShift_(table.lookup.cellShift), stride_(sizeof(std::uint32_t) << table.copyShift)
    {
        for (int i = threadIdx.x; i < table.sharedWords(); i += blockDim.x) {
            memory[i] = table.words[i >> table.copyShift] + (SlotLookup::bitsOfOne - bitsOfHalf);
        }
        const unsigned copy = threadIdx.x & ((1U << table.copyShift) - 1);
        // Addresses wrap in 32 bits, so the exponent of y can be taken off here, once.
        origin_ = static_cast<std::uint32_t>(__cvta_generic_to_shared(memory + copy)) -
                  (bitsOfHalf >> cellShift_) * stride_;
    }

    /// `half` is y / 2. It may be too large, but not too small.
    [[nodiscard]] __device__ std::uint32_t verdictAtHalf(float half) const
    {
        return lookUp(__saturatef(half));
    }
    /// `scaled` is the coordinate times the lookup's scale, plus its offset. NaN counts as 0.
    [[nodiscard]] __device__ std::uint32_t verdict(float scaled) const
    {
        return lookUp(fmaf(__saturatef(scaled), 0.5F, 0.5F));
    }

private:
    static constexpr std::uint32_t bitsOfHalf = 0x3F000000;

    [[nodiscard]] __device__ std::uint32_t lookUp(float half) const
    {
        const std::uint32_t bits = __float_as_uint(half);
        const std::uint32_t address = (bits >> cellShift_) * stride_ + origin_;
        return bits + *static_cast<const std::uint32_t*>(__cvta_shared_to_generic(address));
    }

    int cellShift_;
    std::uint32_t stride_;
    std::uint32_t origin_ = 0;
};

/// Adds 1 to the count of a verdict's slot if `sure` is 1, and to that of slot 0 if it is 0. `row`
/// is the address of slot 0 in shared memory. It takes no branch, and one instruction for the
/// address.
__device__ inline void countVerdict(std::uint32_t row, std::uint32_t verdict, unsigned sure)
{
    static_assert(SlotLookup::slotShift == 16);
    constexpr unsigned upperHalfInBytes = sizeof(unsigned) << 8U;
    const unsigned address = __dp2a_lo(verdict, sure * upperHalfInBytes, row);
    atomicAdd(static_cast<unsigned*>(__cvta_shared_to_generic(address)), 1U);
}

} // namespace trigon
