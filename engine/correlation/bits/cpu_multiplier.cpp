#include "core/parallel_for.hpp"
#include "correlation/bits/bit_counter.hpp"
#include "correlation/bits/bit_product.hpp"

#include <atomic>
#include <map>
#include <numeric>
#include <ranges>

namespace trigon::correlation::bits {
namespace {

template <std::size_t Columns>
using SlotMatrix = std::array<std::array<std::uint8_t, Columns>, tileRows>;

/// The slots of the pairs i < k of a row tile and a `block` whose points start at `start`.
template <std::size_t Columns>
void fillSlots(const Rule& rule, int row, const Block& block, std::size_t start,
               SlotMatrix<Columns>& slots)
{
    const Tile range = rule.rangeOf(rule.rows[row], block);
    for (int r = 0; r < tileRows; ++r) {
        const std::size_t i = static_cast<std::size_t>(row) * tileRows + r;
        for (int c = 0; c < std::ssize(slots[r]); ++c) {
            slots[r][c] = i < start + c && c < block.size
                              ? rule.slotOf(rule.points[i], rule.points[start + c], range)
                              : 0;
        }
    }
}

HostMask maskOf(const SlotMatrix<tileColumns>& slots, int slot)
{
    HostMask mask;
    for (int r = 0; r < tileRows; ++r) {
        for (int c = 0; c < tileColumns; ++c) {
            const std::uint64_t bit = slots[r][c] >= slot ? 1 : 0;
            mask.bits[c / 64][r] |= bit << (c % 64);
            mask.rowSums[r] += bit;
        }
    }
    return mask;
}

/// The work on one pair of row tiles.
class PairProduct {
public:
    PairProduct(const Rule& rule, const RowPair& pair, std::span<const HostMask> masks,
                Histogram& cells)
        : rule_(&rule), masks_(masks), cells_(&cells), rows_(rule.rows[pair.first].size)
    {
        fillSlots(rule, pair.first, rule.rows[pair.second],
                  static_cast<std::size_t>(pair.second) * tileRows, slots_);
        for (int i = 0; i < rows_; ++i) {
            for (int j = 0; j < tileRows; ++j) {
                ++pairs_[slots_[i][j]];
                ++pairsOfFirst_[slots_[i][j]][i];
                ++pairsOfSecond_[slots_[i][j]][j];
            }
        }
    }

    /// `firsts` and `seconds` are the two rows' tiles in some columns of one group.
    void add(int term, std::span<const Tile> firsts, std::span<const Tile> seconds)
    {
        std::map<std::pair<int, int>, std::vector<MaskPair>> steps;
        for (std::size_t k = 0; k < firsts.size(); ++k) {
            const Tile& first = firsts[k];
            const Tile& second = seconds[k];
            if (rule_->isVoid(first) || rule_->isVoid(second)) {
                continue;
            }
            addOnes(term, first, second);
            for (int b = first.low + 1; b <= first.high; ++b) {
                for (int c = second.low + 1; c <= second.high; ++c) {
                    steps[{b, c}].emplace_back(&masks_[first.maskOf(b)], &masks_[second.maskOf(c)]);
                }
            }
        }
        for (const auto& [slots, pairs] : steps) {
            addProducts(term, Rule::maskLevel(slots.first), Rule::maskLevel(slots.second), pairs);
        }
    }

private:
    using Counts = std::array<std::uint16_t, tileRows>;

    void addOnes(int term, const Tile& first, const Tile& second)
    {
        for (int slot = 1; slot <= rule_->squares.bins; ++slot) {
            const auto sumWith = [&](const Counts& counts) {
                return [&](std::size_t mask) {
                    return std::inner_product(counts.begin(), counts.end(),
                                              masks_[mask].rowSums.begin(), 0);
                };
            };
            if (pairs_[slot] > 0) {
                addRowSums(*rule_, term, slot, first, second, pairs_[slot],
                           sumWith(pairsOfFirst_[slot]), sumWith(pairsOfSecond_[slot]),
                           [&](int cell, std::int64_t count) { cells_->counts[cell] += count; });
            }
        }
    }

    void addProducts(int term, int firstLevel, int secondLevel, std::span<const MaskPair> steps)
    {
        constexpr int copies = 4; // so that neighbours in one slot do not wait for each other
        std::array<std::array<std::int64_t, copies>, mostSlots> sums{};
        std::array<std::uint64_t, tileRows> products{};
        for (int i = 0; i < rows_; ++i) {
            multiplyRow(steps, i, products);
            for (int j = 0; j < tileRows; ++j) {
                sums[slots_[i][j]][j % copies] += products[j];
            }
        }
        for (int slot = 1; slot <= rule_->squares.bins; ++slot) {
            cells_->counts[rule_->cellOf(term, slot, firstLevel, secondLevel)] +=
                std::reduce(sums[slot].begin(), sums[slot].end());
        }
    }

    const Rule* rule_;
    std::span<const HostMask> masks_;
    Histogram* cells_;
    int rows_;
    SlotMatrix<tileRows> slots_{};
    std::array<unsigned, mostSlots> pairs_{};
    std::array<Counts, mostSlots> pairsOfFirst_{};
    std::array<Counts, mostSlots> pairsOfSecond_{};
};

class CpuMultiplier : public Multiplier {
public:
    explicit CpuMultiplier(const Sink& sink) : sink_(&sink) {}

    [[nodiscard]] std::string name() const override { return "bit matrices on the CPU"; }
    [[nodiscard]] std::size_t bufferBytes() const override { return std::size_t{512} << 20U; }
    [[nodiscard]] std::int64_t granule() const override { return threadCount(); }

    void prepare(const Rule& rule, const Room& room, std::size_t cells) override
    {
        rule_ = rule;
        room_ = room;
        tiles_.resize(room.bands * room.rows * rule.columnCount);
        masks_.resize(room.bands * room.masks);
        cells_.emplace(cells, false);
    }

    void load(int half, std::span<const int> rows) override
    {
        std::atomic<std::uint32_t> nextMask = half * room_.masks;
#pragma omp parallel for schedule(dynamic)
        for (std::size_t n = 0; n < rows.size(); ++n) {
            const std::span<Tile> tiles = tilesAt(half * room_.rows + n);
            for (int column = rows[n] / 2; column < rule_.columnCount && !sink_->cancelled();
                 ++column) {
                tiles[column] = makeTile(rows[n], column, nextMask);
            }
        }
        sink_->throwIfCancelled();
    }

    void multiply(std::span<const RowPair> pairs) override
    {
#pragma omp parallel for schedule(dynamic) num_threads(cells_->threads())
        for (const RowPair& pair : pairs) {
            PairProduct product(rule_, pair, masks_, cells_->mine());
            for (int group = 0; group < rule_.groupCount; ++group) {
                const int term = rule_.terms.at(rule_.rows[pair.first].group,
                                                rule_.rows[pair.second].group, group);
                const int first = std::max(rule_.firstColumn[group], pair.second / 2);
                const int count = rule_.firstColumn[group + 1] - first;
                if (term != TermTable::none && count > 0) {
                    product.add(term, tilesAt(pair.firstPlace).subspan(first, count),
                                tilesAt(pair.secondPlace).subspan(first, count));
                }
            }
        }
    }

    [[nodiscard]] Histogram counts() const override { return cells_->total(); }

private:
    std::span<Tile> tilesAt(std::size_t place)
    {
        return std::span(tiles_).subspan(place * rule_.columnCount, rule_.columnCount);
    }

    Tile makeTile(int row, int column, std::atomic<std::uint32_t>& nextMask)
    {
        if (rule_.isVoid(rule_.rangeOf(rule_.rows[row], rule_.columns[column]))) {
            return {};
        }
        SlotMatrix<tileColumns> slots;
        fillSlots(rule_, row, rule_.columns[column], static_cast<std::size_t>(column) * tileColumns,
                  slots);
        Tile tile{0, mostSlots, 0};
        for (const std::uint8_t slot : slots | std::views::join) {
            tile.low = std::min(tile.low, slot);
            tile.high = std::max(tile.high, slot);
        }
        tile.firstMask = nextMask.fetch_add(tile.masks());
        for (int slot = tile.low + 1; slot <= tile.high; ++slot) {
            masks_[tile.maskOf(slot)] = maskOf(slots, slot);
        }
        return tile;
    }

    const Sink* sink_;
    Rule rule_;
    Room room_;
    std::vector<Tile> tiles_;
    std::vector<HostMask> masks_;
    std::optional<ThreadHistograms> cells_;
};

} // namespace

std::unique_ptr<Multiplier> multiplyOnCpu(const Sink& sink)
{
    return std::make_unique<CpuMultiplier>(sink);
}

} // namespace trigon::correlation::bits
