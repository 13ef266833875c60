#pragma once

#include "binning/edges.hpp"
#include "binning/slot_table.hpp"

#include <span>

namespace trigon {

/// `EdgeView::slotOf` for the CPU: the same answer, from a table unless the value is near an edge.
class SlotFinder {
public:
    explicit SlotFinder(KernelAxis axis);

    [[nodiscard]] int slotOf(double value) const
    {
        const std::uint32_t verdict =
            table_.verdict(static_cast<float>((value - origin_) * scale_));
        return table_.lookup().inDoubt(verdict) ? axis_.view().slotOf(value)
                                                : SlotLookup::slotOf(verdict);
    }

    /// Adds 1 to `counts[slotOf(value)]` for each value.
    void count(std::span<const double> values, std::int64_t* counts) const;

private:
    KernelAxis axis_;
    double origin_;
    double scale_; ///< takes the axis to [0, 1]
    SlotTable table_;
};

} // namespace trigon
