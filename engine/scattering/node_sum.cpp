#include "scattering/node_sum.hpp"

#include "core/parallel_for.hpp"
#include "scattering/facet_set.hpp"
#include "scattering/product.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;
using Summand = NodeSum::Summand;

constexpr double patchSafety = 6;

/// As `NodeValues` defines them.
void evaluateAt(const Solid& solid, std::span<const WaveVector> vectors, Sums values,
                const Sink& sink)
{
    std::vector<Probe> probes(vectors.size());
    std::ranges::transform(vectors, probes.begin(),
                           [&](const WaveVector& q) { return solid.probe(q); });
    solid.body->evaluate(probes, values, sink);
    const Vec3d centre = solid.bounds.centre();
    const double halfHeight = solid.bounds.extent().z / 2;
    const double stretch = solid.stretch();
    for (std::size_t i = 0; i < values.size(); ++i) {
        const double unscale = std::abs(vectors[i].im.z) * halfHeight;
        values[i] *= stretch * std::exp(solid.exponent(vectors[i], probes[i], centre) - unscale);
    }
}

/// A patch keeps the solid's length along x. That costs few nodes, and makes the phase between
/// their centres a product of one factor for each axis.
Summand placePatch(const std::shared_ptr<const Patch>& patch, const Solid& solid, NodeGrid grid)
{
    Bounds bounds = solid.bounds;
    for (const int axis : {1, 2}) {
        const auto [low, high] = patch->rangeAlong(solid.placement.map.row(axis));
        bounds.low[axis] = low + solid.placement.shift[axis];
        bounds.high[axis] = high + solid.placement.shift[axis];
    }
    const auto [bandY, bandW] = grid.bandwidths(bounds);
    grid.qy = nodesOver(grid.qy.low(), grid.qy.high(), bandY, patchSafety);
    grid.w = nodesOver(grid.w.low(), grid.w.high(), bandW, patchSafety);
    return {{patch, solid.placement, bounds}, grid};
}

/// From the nodes of a patch to those of its solid.
class Refinement {
public:
    Refinement() = default;
    Refinement(const Summand& patch, const Solid& solid, const NodeGrid& grid)
        : patch_(&patch), alongW_(Interpolator(patch.grid.w).weights(grid.w.points()))
    {
        const Vec3d offset = patch.solid.bounds.centre() - solid.bounds.centre();
        const std::vector<double> qy = grid.qy.points();
        alongQy_ = transposed(Interpolator(patch.grid.qy).weights(qy), grid.qy.count);
        for (const double y : qy) {
            columnFactors_.push_back(std::polar(1.0, y * offset.y));
        }
        const double shrinkage = (solid.bounds.extent().z - patch.solid.bounds.extent().z) / 2;
        for (const double sign : {-1, 1}) {
            for (const double w : grid.w.points()) {
                lineFactors_.push_back(
                    std::exp(Complex(0, offset.z) * (w + sign * grid.incidentKappa) -
                             std::abs(grid.incidentKappa.imag()) * shrinkage));
            }
        }
    }

    /// `lines` are whole lines along qy, all of one side, from the w node `first` on.
    void addTo(Sums lines, int side, int first) const
    {
        const std::int64_t width = std::ssize(columnFactors_);
        const std::int64_t count = std::ssize(lines) / width;
        const std::int64_t ownWidth = patch_->grid.qy.count;
        const std::int64_t ownLines = patch_->grid.w.count;
        std::vector<Complex> onLines(count * ownWidth);
        multiply({&alongW_[first * ownLines],
                  reinterpret_cast<const double*>(&patch_->values[side * ownLines * ownWidth]),
                  reinterpret_cast<double*>(onLines.data()), count, ownLines, 2 * ownWidth});
        // Real and imaginary parts get a row each.
        std::vector<double> parts(2 * onLines.size());
        const Complex* factors = &lineFactors_[side * lineFactors_.size() / 2 + first];
        for (std::int64_t line = 0; line < count; ++line) {
            for (std::int64_t y = 0; y < ownWidth; ++y) {
                const Complex value = times(onLines[line * ownWidth + y], factors[line]);
                parts[2 * line * ownWidth + y] = value.real();
                parts[(2 * line + 1) * ownWidth + y] = value.imag();
            }
        }
        std::vector<double> fine(2 * lines.size());
        multiply({parts.data(), alongQy_.data(), fine.data(), 2 * count, ownWidth, width});
        for (std::int64_t line = 0; line < count; ++line) {
            for (std::int64_t y = 0; y < width; ++y) {
                lines[line * width + y] +=
                    times({fine[2 * line * width + y], fine[(2 * line + 1) * width + y]},
                          columnFactors_[y]);
            }
        }
    }

private:
    const Summand* patch_ = nullptr;
    std::vector<double> alongW_;  ///< a row for each node of the solid
    std::vector<double> alongQy_; ///< a column for each
    std::vector<Complex> lineFactors_;
    std::vector<Complex> columnFactors_;
};

/// Takes the factor |q|² out of the patches' total. Where that would magnify its errors too much,
/// the whole solid is summed instead.
void divideBySquare(const Solid& solid, const NodeGrid& grid, std::int64_t first, Sums values,
                    const Sink& sink)
{
    const double reach = std::hypot(std::max(-grid.qy.low(), grid.qy.high()),
                                    grid.w.high() + std::abs(grid.incidentKappa));
    const std::vector<WaveVector> vectors = grid.vectors(first, std::ssize(values));
    std::vector<std::size_t> places;
    std::vector<WaveVector> nearZero;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (squaredLength(vectors[i]) * largestMagnification < reach * reach) {
            places.push_back(i);
            nearZero.push_back(vectors[i]);
        } else {
            values[i] /= squaredLength(solid.probe(vectors[i]));
        }
    }
    std::vector<Complex> sums(places.size());
    evaluateAt(solid, nearZero, sums, sink);
    for (std::size_t i = 0; i < places.size(); ++i) {
        values[places[i]] = sums[i];
    }
}

} // namespace

std::pair<double, double> NodeGrid::bandwidths(const Bounds& bounds) const
{
    const Vec3d half = 0.5 * bounds.extent();
    return {half.y + half.x * qySlope, half.z + half.x * wSlope};
}

std::vector<WaveVector> NodeGrid::vectors(std::int64_t first, std::int64_t count) const
{
    const std::vector<double> qyPoints = qy.points();
    std::vector<WaveVector> all;
    all.reserve(count);
    for (std::int64_t line = first / qy.count; std::ssize(all) < count; ++line) {
        const double vertical = w.at(static_cast<int>(line % w.count));
        const Complex qz = vertical + (line < w.count ? -incidentKappa : incidentKappa);
        for (std::int64_t column = all.empty() ? first % qy.count : 0;
             column < qy.count && std::ssize(all) < count; ++column) {
            const double y = qyPoints[column];
            const Complex qx =
                incidentKx - std::sqrt(wavenumberSquared - vertical * vertical - y * y);
            all.push_back({{qx.real(), y, qz.real()}, {qx.imag(), 0, qz.imag()}});
        }
    }
    return all;
}

void Summand::evaluate(std::int64_t first, std::int64_t count, const Sink& sink)
{
    evaluateAt(solid, grid.vectors(first, count), Sums(values).subspan(first, count), sink);
}

NodeSum::NodeSum(const Solid& solid, const NodeGrid& grid, const Sink& sink)
    : solid_(solid), grid_(grid), summands_{{solid, grid}}
{
    const Patches patches = solid.body->patches(sink);
    if (patches.empty()) {
        return;
    }
    const double wholeSeconds = seconds();
    std::vector<Summand> whole = std::exchange(summands_, std::vector<Summand>(patches.size()));
    parallelFor(0, std::ssize(patches),
                [&](std::int64_t i) { summands_[i] = placePatch(patches[i], solid, grid); });
    if (seconds() > wholeSeconds) {
        summands_ = std::move(whole);
    }
}

double NodeSum::seconds() const
{
    double total = 0;
    for (const Summand& summand : summands_) {
        const double perNode = summand.solid.body->secondsPerValue() + secondsPerPhaseFactor;
        const double refinement = summands_.size() > 1 ? 3e-9 + 3e-10 * summand.grid.qy.count : 0;
        total += static_cast<double>(summand.grid.size()) * perNode +
                 static_cast<double>(grid_.size()) * refinement;
    }
    return total;
}

double NodeSum::bytes() const
{
    double total = 0;
    for (const Summand& summand : summands_) {
        total += sizeof(Complex) * static_cast<double>(summand.grid.size());
    }
    return total;
}

NodeValues NodeSum::finish(const Sink& sink)
{
    std::vector<Summand> summands = std::move(summands_);
    if (summands.size() == 1) {
        return {std::move(summands.front().values)};
    }
    std::vector<Refinement> refinements(summands.size());
    parallelFor(0, std::ssize(summands),
                [&](std::int64_t i) { refinements[i] = Refinement(summands[i], solid_, grid_); });

    constexpr int linesPerTask = 16;
    const std::int64_t tasksEach = tilesFor(grid_.w.count, linesPerTask);
    NodeValues nodes{std::vector<Complex>(grid_.size())};
    parallelFor(0, grid_.sides * tasksEach, [&](std::int64_t task) {
        const auto side = static_cast<int>(task / tasksEach);
        const auto line = static_cast<int>(task % tasksEach * linesPerTask);
        const std::int64_t first = (std::int64_t{side} * grid_.w.count + line) * grid_.qy.count;
        const Sums lines =
            Sums(nodes.values)
                .subspan(first, std::min(linesPerTask, grid_.w.count - line) * grid_.qy.count);
        for (const Refinement& refinement : refinements) {
            sink.throwIfCancelled();
            refinement.addTo(lines, side, line);
        }
        divideBySquare(solid_, grid_, first, lines, sink);
    });
    return nodes;
}

} // namespace trigon::scattering
