#include "parallel/row_stream.hpp"

#include <algorithm>
#include <numeric>

namespace trigon::parallel {
namespace {

/// An array like `model`, but with this many rows.
Array receiveRows(const Group& group, int from, std::size_t rows, const Array& model)
{
    Array::Shape shape = model.shape();
    shape.front() = rows;
    return std::visit(
        [&]<typename T>(std::span<const T> /*model*/) {
            std::vector<T> numbers(elementCount(shape));
            const Incoming message{from, std::as_writable_bytes(std::span(numbers))};
            group.start({}, {&message, 1}).finish();
            return Array(std::move(numbers), shape, model.units());
        },
        model.numbers());
}

struct Run {
    std::size_t first;
    std::size_t size;

    /// The part of `bytes`, which are this run's, that `other` covers too.
    template <typename Byte>
    [[nodiscard]] std::span<Byte> sharedWith(Run other, std::span<Byte> bytes) const
    {
        const std::size_t from = std::max(first, other.first);
        const std::size_t to = std::min(first + size, other.first + other.size);
        return from < to ? bytes.subspan(from - first, to - from) : std::span<Byte>();
    }
};

} // namespace

void streamRows(const Group& group, const Frame& rows,
                const std::function<void(const RowBlock&)>& take)
{
    for (const auto& [name, array] : rows.arrays) {
        const std::vector<std::size_t> counts = group.gather(std::vector{array.shape().front()});
        if (!group.leads()) {
            const Outgoing message{group.leader(), array.bytes()};
            group.start({&message, 1}, {}).finish();
            continue;
        }
        const std::size_t total = std::reduce(counts.begin(), counts.end());
        std::size_t first = 0;
        for (int rank = 0; rank < group.size(); ++rank) {
            const bool own = rank == group.rank();
            if (counts[rank] > 0 || (own && total == 0)) {
                take({name, own ? array : receiveRows(group, rank, counts[rank], array), first,
                      total});
            }
            first += counts[rank];
        }
    }
}

void writeResult(const Group& group, const SplitFrame& result, Context& context)
{
    context.fileIo([&] {
        streamRows(group, result.rows, [&](const RowBlock& block) { context.writeRows(block); });
        context.write(result.whole);
    });
}

void recut(const Group& group, std::span<const std::byte> held, std::size_t heldFirst,
           std::span<std::byte> wanted, std::size_t wantedFirst)
{
    const Run has{heldFirst, held.size()};
    const Run wants{wantedFirst, wanted.size()};
    const std::vector<Run> runs = group.gatherEverywhere(std::vector{has, wants});
    std::vector<Outgoing> sends;
    std::vector<Incoming> receives;
    for (int rank = 0; rank < group.size(); ++rank) {
        sends.push_back({rank, has.sharedWith(runs[2 * rank + 1], held)});
        receives.push_back({rank, wants.sharedWith(runs[2 * rank], wanted)});
    }
    group.start(sends, receives).finish();
}

} // namespace trigon::parallel
