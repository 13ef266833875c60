#include "correlation/bits/bit_counter.hpp"

#include "correlation/bits/bit_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <utility>

namespace trigon::correlation::bits {
namespace {

/// An item is a pair of row tiles against all later column tiles. The row tiles are dealt into
/// bands whose masks fit half the buffer, and the items run through one pair of bands at a time.
class BitCounter : public Counter {
public:
    BitCounter(const Pass& pass, TriangleBinning binning, std::unique_ptr<Multiplier> multiplier,
               const Sink& sink, std::size_t bufferBytes)
        : shape_(pass.shape), binning_(std::move(binning)), edges_(mergedEdges(binning_)),
          layout_(pass, edges_, sink), multiplier_(std::move(multiplier)),
          triplesDone_(shape_.terms), allTriples_(shape_.terms)
    {
        dealBands(bufferBytes);
        multiplier_->prepare(layout_.rule, room_, layout_.rule.cellOf(shape_.terms, 0, 0, 0));
        for (int second = 0; second < layout_.rowCount(); ++second) {
            for (int first = 0; first <= second; ++first) {
                addTriples({first, second}, allTriples_);
            }
        }
    }

    [[nodiscard]] std::string name() const override
    {
        return fmt::format("{} in {} bands", multiplier_->name(), bands_.size());
    }
    [[nodiscard]] std::int64_t items() const override { return meetings_.back().end; }
    [[nodiscard]] std::int64_t granule() const override { return multiplier_->granule(); }

    void process(std::int64_t first, std::int64_t last) override
    {
        const Rule& rule = layout_.rule;
        while (first < last) {
            const Meeting& meeting = meetingOf(first);
            std::vector<RowPair> pairs;
            for (; first < std::min(last, meeting.end); ++first) {
                const RowPair pair = pairAt(meeting, first);
                if (!rule.isVoid(rule.rangeOf(rule.rows[pair.first], rule.rows[pair.second]))) {
                    pairs.push_back(pair);
                }
            }
            for (int half = 0; half < (meeting.isOneBand() ? 1 : 2); ++half) {
                if (std::exchange(loaded_.at(half), meeting.bands.at(half)) !=
                    meeting.bands.at(half)) {
                    multiplier_->load(half, bands_[meeting.bands.at(half)]);
                }
            }
            if (!pairs.empty()) {
                // The longest go first, and those that run together find one row in the cache.
                std::ranges::sort(pairs, {}, &RowPair::second);
                multiplier_->multiply(pairs);
            }
        }
    }

    void addTo(Histogram& tally) const override
    {
        const Rule& rule = layout_.rule;
        const Histogram raw = multiplier_->counts();
        const int cells = rule.squares.bins;
        for (int n = 0; n < shape_.terms * cells * cells * cells; ++n) {
            std::array slots{1 + n % cells, 1 + n / cells % cells, 1 + n / cells / cells % cells};
            const int term = n / cells / cells / cells;
            const std::int64_t count = countIn(raw, term, slots);
            std::ranges::sort(slots);
            if (const auto bin = binning_.find(
                    {edges_[slots[0] - 1], edges_[slots[1] - 1], edges_[slots[2] - 1]})) {
                tally.counts[shape_.cellOf(0, term, binning_.indexOf(*bin))] += count;
            }
        }
    }

    /// Items differ much in their triples, and a band may lack a group.
    [[nodiscard]] double share(int term, std::int64_t done) const override
    {
        for (; itemsShared_ < done; ++itemsShared_) {
            addTriples(pairAt(meetingOf(itemsShared_), itemsShared_), triplesDone_);
        }
        return allTriples_[term] > 0 ? triplesDone_[term] / allTriples_[term] : 1;
    }

private:
    struct Meeting {
        std::array<int, 2> bands{};
        Scatter order;
        std::int64_t end = 0; ///< of its items

        [[nodiscard]] bool isOneBand() const { return bands[0] == bands[1]; }
    };

    void dealBands(std::size_t bufferBytes)
    {
        std::vector<std::size_t> masks(layout_.rowCount());
#pragma omp parallel for schedule(dynamic, 16)
        for (int row = 0; row < layout_.rowCount(); ++row) {
            masks[row] = layout_.masksOf(row);
        }
        const auto bytesOf = [&](std::size_t rowCount, std::size_t maskCount) {
            return maskCount * bytesPerMask + rowCount * layout_.rule.columnCount * sizeof(Tile);
        };
        room_.bands =
            bytesOf(masks.size(), std::reduce(masks.begin(), masks.end())) > bufferBytes ? 2 : 1;

        const Scatter rows(std::array<std::int64_t, 1>{layout_.rowCount()});
        std::size_t held = 0;
        for (std::int64_t n = 0; n < rows.size(); ++n) {
            const int row = rows[n].index;
            if (n == 0 ||
                bytesOf(bands_.back().size() + 1, held + masks[row]) > bufferBytes / room_.bands) {
                bands_.emplace_back();
                held = 0;
            }
            bands_.back().push_back(row);
            held += masks[row];
            room_.rows = std::max(room_.rows, bands_.back().size());
            room_.masks = std::max(room_.masks, held);
        }

        std::int64_t end = 0;
        for (int first = 0; first < std::ssize(bands_); ++first) {
            for (int second = first; second < std::ssize(bands_); ++second) {
                const std::int64_t size = std::ssize(bands_[first]);
                const std::int64_t pairs =
                    first == second ? size * (size + 1) / 2 : size * std::ssize(bands_[second]);
                meetings_.push_back({{first, second}, Scatter(std::array{pairs}), end += pairs});
            }
        }
    }

    [[nodiscard]] const Meeting& meetingOf(std::int64_t item) const
    {
        return *std::ranges::upper_bound(meetings_, item, {}, &Meeting::end);
    }

    [[nodiscard]] RowPair pairAt(const Meeting& meeting, std::int64_t item) const
    {
        const std::vector<int>& firsts = bands_[meeting.bands[0]];
        const int size = static_cast<int>(firsts.size());
        const int n = meeting.order[item - (meeting.end - meeting.order.size())].index;
        // Within one band, each row meets those up to half-way round from it.
        const int a = n % size;
        const int b = meeting.isOneBand() ? (a + n / size) % size : n / size;
        const RowPair pair{firsts[a], bands_[meeting.bands[1]][b], a,
                           b + (meeting.isOneBand() ? 0 : static_cast<int>(room_.rows))};
        return pair.first <= pair.second
                   ? pair
                   : RowPair{pair.second, pair.first, pair.secondPlace, pair.firstPlace};
    }

    /// Adds, by term, about how many triples i < j < k the item has.
    void addTriples(const RowPair& pair, std::vector<double>& triples) const
    {
        const Rule& rule = layout_.rule;
        const Block& first = rule.rows[pair.first];
        const Block& second = rule.rows[pair.second];
        const double pairs = first.size * second.size * (pair.first == pair.second ? 0.5 : 1);
        for (int group = second.group; group < rule.groupCount; ++group) {
            const int last = rule.firstColumn.at(group + 1) - 1;
            const double end = 1.0 * last * tileColumns + rule.columns[last].size;
            const double start = std::max(1.0 * rule.firstColumn.at(group) * tileColumns,
                                          1.0 * pair.second * tileRows + second.size / 2.0);
            if (const int term = rule.terms.at(first.group, second.group, group);
                term != TermTable::none) {
                triples[term] += pairs * (end - start);
            }
        }
    }

    /// A slot is its all-ones level, plus its own mask, less the next slot's mask.
    [[nodiscard]] std::int64_t countIn(const Histogram& raw, int term,
                                       std::array<int, 3> slots) const
    {
        const auto parts = [](int slot) {
            return std::array{std::pair{Rule::onesLevel(slot), 1},
                              std::pair{Rule::maskLevel(slot), 1},
                              std::pair{Rule::maskLevel(slot + 1), -1}};
        };
        std::int64_t count = 0;
        for (const auto& [first, firstSign] : parts(slots[1])) {
            for (const auto& [second, secondSign] : parts(slots[2])) {
                count += firstSign * secondSign *
                         raw.counts[layout_.rule.cellOf(term, slots[0], first, second)];
            }
        }
        return count;
    }

    TallyShape shape_;
    TriangleBinning binning_;
    std::vector<double> edges_;
    Layout layout_;
    std::unique_ptr<Multiplier> multiplier_;
    Multiplier::Room room_;
    std::vector<std::vector<int>> bands_;
    std::vector<Meeting> meetings_;
    std::array<int, 2> loaded_{-1, -1};

    mutable std::int64_t itemsShared_ = 0;
    mutable std::vector<double> triplesDone_;
    std::vector<double> allTriples_;
};

} // namespace

std::vector<double> mergedEdges(const TriangleBinning& binning)
{
    const double lowest = std::max(binning.axes[0].min(), 0.0);
    const double highest = std::max(binning.reach(), std::nextafter(lowest, Bounds::endless));
    std::set<double> edges{lowest, highest};
    for (const Axis& axis : binning.axes) {
        for (const double edge : axis.edges()) {
            edges.insert(std::clamp(edge, lowest, highest));
        }
    }
    return {edges.begin(), edges.end()};
}

std::unique_ptr<Counter> countByBits(const Pass& pass, const TriangleBinning& binning,
                                     std::unique_ptr<Multiplier> multiplier, const Sink& sink,
                                     std::optional<std::size_t> bufferBytes)
{
    const std::size_t bytes = bufferBytes.value_or(multiplier->bufferBytes());
    return std::make_unique<BitCounter>(pass, binning, std::move(multiplier), sink, bytes);
}

} // namespace trigon::correlation::bits
