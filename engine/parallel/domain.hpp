#pragma once

#include "core/vec3.hpp"

#include <cstdint>

namespace trigon::parallel {

/// A place in a periodic cube, in ticks of 2⁻³² of its side.
using Place = Vec3<std::uint32_t>;

/// A box in that cube, from `low` to `low + span` inclusive. It may wrap round.
struct Domain {
    static constexpr std::uint32_t wholeSpan = 0xFFFFFFFFU;

    Place low;
    Place span;

    /// The ticks between the nearest points of two boxes, along each axis. It is exact, so a box is
    /// never nearer than one that holds it.
    [[nodiscard]] TRIGON_HOST_DEVICE Place gapTo(Domain other) const
    {
        Place gap;
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint32_t ahead = other.low[axis] - low[axis];
            const std::uint32_t behind = low[axis] - other.low[axis];
            if (ahead > span[axis] && behind > other.span[axis]) {
                const std::uint32_t forwards = ahead - span[axis];
                const std::uint32_t backwards = behind - other.span[axis];
                gap[axis] = forwards < backwards ? forwards : backwards;
            }
        }
        return gap;
    }

    /// The largest of those gaps.
    [[nodiscard]] TRIGON_HOST_DEVICE std::uint32_t widestGapTo(Domain other) const
    {
        const Place gap = gapTo(other);
        const std::uint32_t wider = gap.x > gap.y ? gap.x : gap.y;
        return wider > gap.z ? wider : gap.z;
    }

    [[nodiscard]] TRIGON_HOST_DEVICE bool holds(Place place) const
    {
        const Place offset = place - low;
        return offset.x <= span.x && offset.y <= span.y && offset.z <= span.z;
    }

    [[nodiscard]] Domain grown(std::uint64_t margin) const
    {
        Domain larger;
        for (int axis = 0; axis < 3; ++axis) {
            const std::uint64_t wider = span[axis] + 2 * margin;
            larger.low[axis] = wider < wholeSpan ? low[axis] - margin : 0;
            larger.span[axis] = wider < wholeSpan ? wider : wholeSpan;
        }
        return larger;
    }
};

} // namespace trigon::parallel
