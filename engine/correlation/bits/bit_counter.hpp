#pragma once

#include "core/sink.hpp"
#include "correlation/bits/bit_rule.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/triangle.hpp"

#include <memory>

namespace trigon::correlation::bits {

/// A mask with the number of bits in each of its rows.
constexpr std::size_t bytesPerMask = tileRows * (tileColumns / 8 + 2);

/// The edges of all three axes that a triangle can meet, in one rising list.
std::vector<double> mergedEdges(const TriangleBinning& binning);

/// What a device does for the count. It keeps the masks of two *bands* of row tiles at a time.
class Multiplier {
public:
    /// The most that one band needs.
    struct Room {
        std::size_t rows = 0;
        std::size_t masks = 0;
        int bands = 1; ///< 1 or 2
    };

    Multiplier() = default;
    Multiplier(const Multiplier&) = delete;
    Multiplier& operator=(const Multiplier&) = delete;
    virtual ~Multiplier() = default;

    [[nodiscard]] virtual std::string name() const = 0;
    /// The bound on the buffer of masks.
    [[nodiscard]] virtual std::size_t bufferBytes() const = 0;
    [[nodiscard]] virtual std::int64_t granule() const = 0;

    /// `rule` refers to host memory, which outlives this object's use.
    virtual void prepare(const Rule& rule, const Room& room, std::size_t cells) = 0;
    /// Makes the masks of `rows`, whose places in the table start at `half * room.rows`.
    virtual void load(int half, std::span<const int> rows) = 0;
    virtual void multiply(std::span<const RowPair> pairs) = 0;
    [[nodiscard]] virtual Histogram counts() const = 0;
};

std::unique_ptr<Multiplier> multiplyOnCpu(const Sink& sink);
/// Without `tensorCores`, or on a GPU that has no 1-bit products, it uses popcounts.
std::unique_ptr<Multiplier> multiplyOnGpu(bool tensorCores = true);

/// Whether the GPU's tensor cores have 1-bit products.
bool hasBitProducts();
/// The merged bins for which the GPU has shared memory, `mostCells` at most.
int mostCellsOnGpu();

/// For mode `sides` without weights or regions, with at most `mostCells` merged bins, and with a
/// reach of at most a third of the box. `bufferBytes` overrides the multiplier's bound.
std::unique_ptr<Counter> countByBits(const Pass& pass, const TriangleBinning& binning,
                                     std::unique_ptr<Multiplier> multiplier, const Sink& sink,
                                     std::optional<std::size_t> bufferBytes = {});

} // namespace trigon::correlation::bits
