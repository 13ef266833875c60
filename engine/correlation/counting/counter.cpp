#include "correlation/counting/counter.hpp"

#include "core/error.hpp"

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <numbers>
#include <numeric>
#include <utility>

namespace trigon::correlation {

void foldInto(Histogram& tally, const TallyShape& shape, const Histogram& raw,
              const std::function<std::optional<TallyPlace>(int cell)>& placeOf)
{
    const std::size_t planeCells = raw.counts.size() / shape.planes();
    for (std::size_t cell = 0; cell < planeCells; ++cell) {
        if (shape.planes() == 1 && raw.counts[cell] == 0) {
            continue;
        }
        const std::optional<TallyPlace> place = placeOf(static_cast<int>(cell));
        for (int plane = 0; place && plane < shape.planes(); ++plane) {
            tally.addCell(shape.cellOf(plane, place->term, place->bin), raw,
                          plane * planeCells + cell);
        }
    }
}

Scatter::Scatter(std::span<const std::int64_t> groupSizes)
{
    std::ranges::copy(groupSizes, ends_.begin());
    std::partial_sum(ends_.begin(), ends_.end(), ends_.begin());
    if (!std::in_range<int>(size())) {
        throw InputError("A count takes at most 2^31 points at once. Use `part` or `split`.");
    }
    stride_ = static_cast<std::int64_t>(static_cast<double>(size()) / std::numbers::phi) + 1;
    while (std::gcd(stride_, size()) > 1) {
        ++stride_;
    }
}

Scatter::Item Scatter::operator[](std::int64_t position) const
{
    return itemNumbered(numberAt(position));
}

std::vector<Scatter::Item> Scatter::batch(std::int64_t first, std::int64_t last) const
{
    std::vector<std::int64_t> numbers;
    for (std::int64_t position = first; position < last; ++position) {
        numbers.push_back(numberAt(position));
    }
    hwy::VQSort(numbers.data(), numbers.size(), hwy::SortAscending());
    std::vector<Item> items(numbers.size());
    std::ranges::transform(numbers, items.begin(),
                           [this](std::int64_t number) { return itemNumbered(number); });
    return items;
}

std::int64_t Scatter::numberAt(std::int64_t position) const
{
    return position * stride_ % size();
}

Scatter::Item Scatter::itemNumbered(std::int64_t number) const
{
    const auto group = static_cast<int>(std::ranges::upper_bound(ends_, number) - ends_.begin());
    return {group, static_cast<int>(number - (group > 0 ? ends_.at(group - 1) : 0))};
}

} // namespace trigon::correlation
