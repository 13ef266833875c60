#include "scattering/product.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "scattering/product.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <algorithm>

HWY_BEFORE_NAMESPACE();
namespace trigon::scattering::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
using Reals = hn::CappedTag<double, 8>;

constexpr int tileRows = 4;
constexpr int tileVectors = 3;
constexpr std::int64_t lanes = hn::MaxLanes(Reals());
constexpr std::int64_t tileColumns = tileVectors * lanes;

/// A tile of the result stays in registers. Rows beyond the last repeat it.
template <bool Whole>
HWY_INLINE void multiplyTile(const Product& product, std::int64_t top, std::int64_t left)
{
    const Reals d;
    const auto rowOf = [&](int i) { return std::min(top + i, product.rows - 1); };
    const auto lanesOf = [&](int j) {
        return std::max<std::int64_t>(0, product.columns - left - j * lanes);
    };
    hn::Vec<Reals> sums[tileRows][tileVectors];
    for (auto& row : sums) {
        std::ranges::fill(row, hn::Zero(d));
    }
    for (std::int64_t k = 0; k < product.depth; ++k) {
        const double* from = product.b + k * product.columns + left;
        HWY_UNROLL(3)
        for (int j = 0; j < tileVectors; ++j) {
            const auto b =
                Whole ? hn::LoadU(d, from + j * lanes) : hn::LoadN(d, from + j * lanes, lanesOf(j));
            HWY_UNROLL(4)
            for (int i = 0; i < tileRows; ++i) {
                sums[i][j] =
                    hn::MulAdd(hn::Set(d, product.a[rowOf(i) * product.depth + k]), b, sums[i][j]);
            }
        }
    }
    HWY_UNROLL(4)
    for (int i = 0; i < tileRows; ++i) {
        double* to = product.c + rowOf(i) * product.columns + left;
        HWY_UNROLL(3)
        for (int j = 0; j < tileVectors; ++j) {
            Whole ? hn::StoreU(sums[i][j], d, to + j * lanes)
                  : hn::StoreN(sums[i][j], d, to + j * lanes, lanesOf(j));
        }
    }
}

void multiplyOnLanes(const Product& product)
{
    for (std::int64_t left = 0; left < product.columns; left += tileColumns) {
        for (std::int64_t top = 0; top < product.rows; top += tileRows) {
            if (left + tileColumns <= product.columns) {
                multiplyTile<true>(product, top, left);
            } else {
                multiplyTile<false>(product, top, left);
            }
        }
    }
}

} // namespace
} // namespace trigon::scattering::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::scattering {

HWY_EXPORT(multiplyOnLanes);

void multiply(const Product& product)
{
    HWY_DYNAMIC_DISPATCH(multiplyOnLanes)(product);
}

std::vector<double> transposed(std::span<const double> matrix, std::int64_t rows)
{
    const std::int64_t columns = std::ssize(matrix) / rows;
    std::vector<double> turned(matrix.size());
    for (std::int64_t row = 0; row < rows; ++row) {
        for (std::int64_t column = 0; column < columns; ++column) {
            turned[column * rows + row] = matrix[row * columns + column];
        }
    }
    return turned;
}

} // namespace trigon::scattering
#endif
