#pragma once

#include "core/context.hpp"
#include "parallel/group.hpp"

namespace trigon::parallel {

/// Datasets of which some are too long for one rank.
struct SplitFrame {
    Frame whole; ///< right on the leader
    Frame rows;  ///< this rank's run of each array; those of the next rank follow

    void merge(const SplitFrame& other, std::string_view prefix)
    {
        whole.merge(other.whole, prefix);
        rows.merge(other.rows, prefix);
    }
};

/// Hands the leader's `take` every rank's `rows` in turn, so that it holds one run at a time. All
/// ranks have arrays of the same names, types and widths.
void streamRows(const Group& group, const Frame& rows,
                const std::function<void(const RowBlock&)>& take);

void writeResult(const Group& group, const SplitFrame& result, Context& context);

/// For an array that ranks hold in runs: fills `wanted`, which is to start at byte `wantedFirst`,
/// from the others' `held`, which starts at `heldFirst`.
void recut(const Group& group, std::span<const std::byte> held, std::size_t heldFirst,
           std::span<std::byte> wanted, std::size_t wantedFirst);

} // namespace trigon::parallel
