#pragma once

#include "binning/device_slot_table.cuh"
#include "correlation/triplets/triplet_rule.hpp"

namespace trigon::correlation {

/// An outer neighbour in shared memory, ready for the inner loop.
struct alignas(16) Outer {
    Vec3f vector; ///< times what the shape coordinate multiplies the dot product by
    int cell = 0; ///< with the term, and the second slot too if the whole tile shares it
    float size = 0;
    int place = 0;
    double weight = 0; ///< times the pivot's
};

/// An inner neighbour in registers.
struct Inner {
    Vec3f vector;
    float size = 0;
    int cell = 0;
    double weight = 0;
};

/// `__fdividef` and `sqrtf` spend more on subnormal numbers than on the result. Sizes that small
/// are left to the recipe anyway.
__device__ inline float quickReciprocal(float value)
{
    float reciprocal = 0;
    asm("rcp.approx.ftz.f32 %0, %1;" : "=f"(reciprocal) : "f"(value));
    return reciprocal;
}

__device__ inline float quickRoot(float square)
{
    float root = 0;
    asm("sqrt.approx.ftz.f32 %0, %1;" : "=f"(root) : "f"(square));
    return root;
}

/// The slots of an entry as float32 tells them. `TripletBinning` explains the coordinates.
template <Scheme Kind>
struct DeviceGuesser {
    static constexpr bool hasRatioAxis = Kind == Scheme::Sqt || Kind == Scheme::Ruv;

    const TripletRule& rule;
    const SlotLookup& ratioLookup;
    const SlotLookup& shapeLookup;
    SharedSlotTable ratioTable;
    SharedSlotTable shapeTable;

    [[nodiscard]] __device__ Outer asOuter(const Neighbour& neighbour) const
    {
        Outer outer{.vector = -2.0F * neighbour.vector, .size = neighbour.size};
        if constexpr (Kind == Scheme::Sqt) {
            outer.vector = -shapeLookup.scale / 2 * neighbour.vector;
        } else if constexpr (Kind == Scheme::Unsorted) {
            outer.vector = -shapeLookup.scale * neighbour.vector;
            outer.size = (neighbour.size * shapeLookup.scale + shapeLookup.offset + 1) / 2;
        }
        return outer;
    }

    [[nodiscard]] __device__ Inner asInner(const Neighbour& neighbour) const
    {
        return {neighbour.vector,
                neighbour.size * (Kind == Scheme::Unsorted ? shapeLookup.scale / 2 : 1),
                hasRatioAxis ? 0 : neighbour.innerCell};
    }

    [[nodiscard]] __device__ bool isRatioBin(int slot) const
    {
        return hasRatioAxis ? rule.second.isBin(slot) : slot == 1;
    }

    [[nodiscard]] __device__ std::uint32_t ratioVerdict(float outer, float inner) const
    {
        const SlotLookup& lookup = ratioLookup;
        return ratioTable.verdict(
            Kind == Scheme::Ruv
                ? fmaf(lookup.scale * quickReciprocal(outer), inner, lookup.offset)
                : fmaf(-lookup.scale * outer, quickReciprocal(inner), lookup.offset));
    }

    [[nodiscard]] __device__ std::uint32_t shapeVerdict(const Outer& outer,
                                                        const Inner& inner) const
    {
        const SlotLookup& lookup = shapeLookup;
        const auto productPlus = [&](float start) {
            return fmaf(
                outer.vector.x, inner.vector.x,
                fmaf(outer.vector.y, inner.vector.y, fmaf(outer.vector.z, inner.vector.z, start)));
        };
        if constexpr (Kind == Scheme::Sqt) {
            return shapeTable.verdictAtHalf(productPlus((1 + lookup.offset) / 2));
        } else if constexpr (Kind == Scheme::Unsorted) {
            return shapeTable.verdictAtHalf(productPlus(inner.size) + outer.size);
        } else {
            const float ratio = Kind == Scheme::Ruv ? inner.size * quickReciprocal(outer.size)
                                                    : outer.size * quickReciprocal(inner.size);
            const float lead = productPlus(ratio);      // positive if the third side is the longest
            const float stretch = fmaf(ratio, lead, 1); // its square over that of the middle one
            const float shape = Kind == Scheme::Ruv ? lead * quickReciprocal(1 + quickRoot(stretch))
                                                    : stretch * inner.size * inner.size;
            const std::uint32_t verdict = shapeTable.verdict(shape * lookup.scale + lookup.offset);
            if (Kind == Scheme::Ruv || lead > longestSideDoubt) {
                return verdict;
            }
            return lead < -longestSideDoubt ? SlotLookup::surelyBelow : SlotLookup::doubtful;
        }
    }
};

} // namespace trigon::correlation
