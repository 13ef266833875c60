#pragma once

#include "binning/device_slot_table.cuh"
#include "correlation/triplets/triplet_rule.hpp"

namespace trigon::correlation {

/// An outer neighbour in shared memory, ready for the inner loop.
struct alignas(16) Outer {
    Vec3f vector; ///< times what the shape coordinate multiplies the dot product by
    float size = 0;
    int cell = 0; ///< with the term, and the second slot too if the whole tile shares it
    int place = 0;
    double weight = 0; ///< times the pivot's
};

/// An inner neighbour in registers.
struct Inner {
    Vec3f vector;
    float size = 0;
    int cell = 0;
    int region = 0;
    double weight = 0;
};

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
        Outer outer{-2.0F * neighbour.vector, neighbour.size};
        if constexpr (Kind == Scheme::Sqt) {
            outer.vector = -shapeLookup.scale * neighbour.vector;
        } else if constexpr (Kind == Scheme::Unsorted) {
            outer.vector = shapeLookup.scale * outer.vector;
            outer.size = neighbour.size * shapeLookup.scale + shapeLookup.offset;
        }
        return outer;
    }

    [[nodiscard]] __device__ Inner asInner(const Neighbour& neighbour) const
    {
        return {neighbour.vector,
                neighbour.size * (Kind == Scheme::Unsorted ? shapeLookup.scale : 1),
                hasRatioAxis ? 0 : neighbour.innerCell, neighbour.region};
    }

    [[nodiscard]] __device__ bool isRatioBin(int slot) const
    {
        return hasRatioAxis ? rule.second.isBin(slot) : slot == 1;
    }

    [[nodiscard]] __device__ static float nearOverFar(float outer, float inner)
    {
        return Kind == Scheme::Ruv ? __fdividef(inner, outer) : __fdividef(outer, inner);
    }

    [[nodiscard]] __device__ std::uint32_t ratioVerdict(float outer, float inner) const
    {
        const SlotLookup& lookup = ratioLookup;
        const float scale = Kind == Scheme::Ruv ? lookup.scale : -lookup.scale;
        return ratioTable.verdict(nearOverFar(outer, inner) * scale + lookup.offset);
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
            return shapeTable.verdictAt(productPlus(1 + lookup.offset));
        } else if constexpr (Kind == Scheme::Unsorted) {
            return shapeTable.verdict(productPlus(outer.size + inner.size));
        } else {
            const float ratio = nearOverFar(outer.size, inner.size);
            const float lead = productPlus(ratio);      // positive if the third side is the longest
            const float stretch = fmaf(ratio, lead, 1); // its square over that of the middle one
            const float shape = Kind == Scheme::Ruv
                                    ? __fdividef(lead, 1 + stretch * rsqrtf(stretch))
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
