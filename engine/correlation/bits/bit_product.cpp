#include "correlation/bits/bit_product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "correlation/bits/bit_product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace trigon::correlation::bits::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void sharedBits(std::span<const MaskPair> steps, int row,
                std::array<std::uint64_t, tileRows>& products)
{
    const hn::CappedTag<std::uint64_t, 8> d;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    products.fill(0);
    for (const auto& [first, second] : steps) {
        const std::array own{first->bits[0][row], first->bits[1][row], first->bits[2][row],
                             first->bits[3][row]};
        // Rows are often empty or full: a mask's edge crosses only part of its tile.
        if (first->rowSums[row] == 0) {
            continue;
        }
        if (first->rowSums[row] == tileColumns) {
            for (int j = 0; j < tileRows; ++j) {
                products[j] += second->rowSums[j];
            }
            continue;
        }
        for (std::size_t j = 0; j < tileRows; j += hn::Lanes(d)) {
            auto counts = hn::Zero(bytes);
            for (int word = 0; word < HostMask::words; ++word) {
                const auto both =
                    hn::And(hn::Set(d, own[word]), hn::Load(d, &second->bits[word][j]));
                counts = hn::Add(counts, hn::PopulationCount(hn::BitCast(bytes, both)));
            }
            hn::StoreU(hn::Add(hn::LoadU(d, &products[j]), hn::SumsOf8(counts)), d, &products[j]);
        }
    }
}

} // namespace
} // namespace trigon::correlation::bits::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::correlation::bits {

HWY_EXPORT(sharedBits);

void multiplyRow(std::span<const MaskPair> steps, int row,
                 std::array<std::uint64_t, tileRows>& products)
{
    HWY_DYNAMIC_DISPATCH(sharedBits)(steps, row, products);
}

} // namespace trigon::correlation::bits
#endif
