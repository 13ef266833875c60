#include "binning/slot_finder.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace trigon {

SlotFinder::SlotFinder(KernelAxis axis)
    : axis_(std::move(axis)), origin_(axis_.min()),
      scale_(axis_.max() > origin_ ? 1 / (axis_.max() - origin_) : 1),
      table_(axis_.mapped([this](double edge) { return (edge - origin_) * scale_; }).edges(),
             {0, 1, 0x1p-23})
{
}

void SlotFinder::count(std::span<const double> values, std::int64_t* counts) const
{
    const SlotLookup lookup = table_.lookup();
    const std::uint32_t* const words = table_.words().data();
    std::array<std::uint32_t, 256> bits;
    while (!values.empty()) {
        const std::size_t size = std::min(values.size(), bits.size());
        // Two loops, so that the compiler vectorises the first.
        for (std::size_t i = 0; i < size; ++i) {
            bits[i] = lookup.bitsOf(static_cast<float>((values[i] - origin_) * scale_));
        }
        for (std::size_t i = 0; i < size; ++i) {
            const std::uint32_t verdict = lookup.verdict(bits[i], words);
            int slot = SlotLookup::slotOf(verdict);
            if (lookup.inDoubt(verdict)) {
                slot = axis_.view().slotOf(values[i]);
            }
            ++counts[slot];
        }
        values = values.subspan(size);
    }
}

} // namespace trigon
