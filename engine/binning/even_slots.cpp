#include "binning/even_slots.hpp"

#include <cmath>

namespace trigon {
namespace {

bool edgesLieInZones(const EvenSlots& slots, std::uint32_t zoneSteps)
{
    for (int edge = 0; edge <= slots.view.bins; ++edge) {
        const auto start = static_cast<std::uint64_t>(edge) << EvenSlots::fractionBits;
        if (slots.stepsOf(slots.view.edges[edge]) - start >= zoneSteps) {
            return false;
        }
    }
    return true;
}

} // namespace

std::optional<EvenSlots> EvenSlots::of(EdgeView view)
{
    constexpr std::uint32_t slotSteps = 1U << fractionBits;
    EvenSlots slots{view, view.edges[0], view.edges[view.bins]};
    slots.scale = view.bins / (slots.max - slots.min);
    if (!std::isnormal(slots.scale) || view.slotCount() >= origin) {
        return std::nullopt;
    }
    for (std::uint32_t zoneSteps = 8; zoneSteps < slotSteps; zoneSteps *= 8) {
        slots.offset = origin + 1 + 0.5 * zoneSteps / slotSteps - slots.min * slots.scale;
        slots.clearBits = slotSteps - zoneSteps;
        if (edgesLieInZones(slots, zoneSteps)) {
            return slots;
        }
    }
    return std::nullopt;
}

} // namespace trigon
