#pragma once

#include "binning/even_slots.hpp"
#include "binning/slot_finder.hpp"

#include <span>

namespace trigon::histogram {

/// Finds the slots (see `EdgeView`) of many values on the CPU. NaN has a slot of its own, after the
/// overflow.
class AxisSlots {
public:
    /// The axis must outlive this.
    explicit AxisSlots(const Axis& axis);

    [[nodiscard]] EdgeView view() const { return view_; }
    [[nodiscard]] const std::optional<EvenSlots>& even() const { return even_; }
    /// NaN's included.
    [[nodiscard]] int slotCount() const { return view_.slotCount() + 1; }

    void find(std::span<const double> values, std::int32_t* found) const;

private:
    EdgeView view_;
    std::optional<EvenSlots> even_;
    std::optional<SlotFinder> finder_;
};

} // namespace trigon::histogram
