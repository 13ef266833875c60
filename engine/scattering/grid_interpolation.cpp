#include "scattering/grid_interpolation.hpp"

#include "core/parallel_for.hpp"
#include "core/random.hpp"
#include "scattering/product.hpp"

#include <algorithm>
#include <mutex>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;

constexpr double nodeSafety = 7;
constexpr int mostNodes = 4000;

Complex valueAt(const FormFactors& values, std::int64_t index)
{
    return {values[2 * index], values[2 * index + 1]};
}

/// What the points along one axis, or of a plane, contribute to exp(i q·centre) and to q·q.
struct Factor {
    Complex phase;
    Complex square;
};

std::vector<Factor> factorsAlong(const std::vector<double>& points, double imaginary, double centre)
{
    std::vector<Factor> factors;
    factors.reserve(points.size());
    for (const double q : points) {
        factors.push_back(
            {std::polar(1.0, q * centre), Complex(q, imaginary) * Complex(q, imaginary)});
    }
    return factors;
}

} // namespace

GridInterpolation::GridInterpolation(const Grid& grid, const Solid& solid)
    : grid_(grid), solid_(solid), centroid_(solid.body->coarseness() > 0), nodes_(grid)
{
    leastSquare_ = grid.qzImag * grid.qzImag / largestMagnification;
    for (int axis = 0; axis < 3; ++axis) {
        const auto [low, high] = std::ranges::minmax(grid.axes.at(axis));
        leastSquare_ += std::max(low * low, high * high) / largestMagnification;
        const NodeAxis nodes = nodesOver(low, high, solid.bounds.extent()[axis] / 2, nodeSafety);
        if (nodes.count <= mostNodes && 3 * nodes.count < 2 * grid.side(axis)) {
            axes_.at(axis) = nodes;
            nodes_.axes.at(axis) = nodes.points();
        }
    }
}

double GridInterpolation::seconds() const
{
    double perPoint = 1e-8;
    for (const std::optional<NodeAxis>& nodes : axes_) {
        perPoint = std::max(perPoint, 1e-8 + (nodes ? 3e-10 * nodes->count : 0));
    }
    return static_cast<double>(nodes_.size()) * solid_.body->secondsPerValue() +
           static_cast<double>(grid_.size()) * perPoint;
}

bool GridInterpolation::pays() const
{
    return 4 * seconds() < static_cast<double>(grid_.size()) * solid_.body->secondsPerValue();
}

GridInterpolation::Outcome GridInterpolation::compute(Workshop& workshop) const
{
    Sink& sink = workshop.context().sink();
    FormFactors values = sumOnGrid(nodes_, solid_, workshop);
    if (!workshop.ranks().leads()) {
        return {};
    }
    const double largest = std::abs(std::ranges::max(values, {}, [](double x) { return x * x; }));
    sink.phase("Interpolating the grid");
    rescale(values, nodes_, false, sink);
    values = expand(std::move(values), sink);
    const std::vector<std::int64_t> left = rescale(values, grid_, true, sink);

    workshop.workAlone(true);
    const FormFactors sums = sumAtList(
        std::ssize(left), [&](std::int64_t i) { return grid_.at(left[i]); }, solid_, workshop);
    for (std::int64_t i = 0; i < std::ssize(left); ++i) {
        storeFormFactor(values, left[i], valueAt(sums, i));
    }
    const double error = sampledError(values, largest, workshop);
    workshop.workAlone(false);
    return {std::move(values), error};
}

std::vector<std::int64_t> GridInterpolation::rescale(FormFactors& values, const Grid& grid,
                                                     bool back, const Sink& sink) const
{
    const Vec3d centre = (back ? 1.0 : -1.0) * solid_.bounds.centre();
    const std::vector<Factor> alongX = factorsAlong(grid.axes[0], 0, centre.x);
    const std::vector<Factor> alongY = factorsAlong(grid.axes[1], 0, centre.y);
    const std::vector<Factor> alongZ = factorsAlong(grid.axes[2], grid.qzImag, centre.z);
    const std::int64_t lines = grid.side(1) * grid.side(2);
    const std::int64_t linesPerTask = tilesFor(32768, grid.side(0));
    std::vector<std::int64_t> left;
    std::mutex guard;
    parallelFor(0, tilesFor(lines, linesPerTask), [&](std::int64_t task) {
        sink.throwIfCancelled();
        const std::int64_t first = task * linesPerTask;
        auto [z, y] = std::div(first, grid.side(1));
        for (std::int64_t line = first; line < std::min(lines, first + linesPerTask); ++line) {
            const Complex phase = times(alongY[y].phase, alongZ[z].phase);
            for (std::int64_t x = 0; x < grid.side(0); ++x) {
                const std::int64_t index = line * grid.side(0) + x;
                const Complex square = alongX[x].square + alongY[y].square + alongZ[z].square;
                Complex factor = times(phase, alongX[x].phase);
                if (centroid_ && back && std::norm(square) <= leastSquare_ * leastSquare_) {
                    const std::scoped_lock lock(guard);
                    left.push_back(index);
                } else if (centroid_) {
                    factor =
                        times(factor, back ? std::conj(square) * (1 / std::norm(square)) : square);
                }
                const Complex value = times(valueAt(values, index), factor);
                values[2 * index] = value.real();
                values[2 * index + 1] = value.imag();
            }
            if (++y == grid.side(1)) {
                y = 0;
                ++z;
            }
        }
    });
    std::ranges::sort(left);
    return left;
}

FormFactors GridInterpolation::expand(FormFactors values, Sink& sink) const
{
    constexpr std::int64_t rowsPerTask = 32;
    std::int64_t inner = 2;
    for (int axis = 0; axis < 3; inner *= grid_.side(axis++)) {
        if (!axes_.at(axis)) {
            continue;
        }
        const std::vector<double> weights =
            Interpolator(*axes_.at(axis)).weights(grid_.axes.at(axis));
        const std::int64_t nodes = nodes_.side(axis);
        const std::int64_t points = grid_.side(axis);
        const std::int64_t outer = std::ssize(values) / nodes / inner;
        const std::int64_t tasksEach = tilesFor(points, rowsPerTask);
        FormFactors finer(outer * points * inner);
        parallelFor(0, outer * tasksEach, [&](std::int64_t task) {
            sink.throwIfCancelled();
            const std::int64_t slab = task / tasksEach;
            const std::int64_t top = task % tasksEach * rowsPerTask;
            const std::int64_t rows = std::min(rowsPerTask, points - top);
            multiply({&weights[top * nodes], &values[slab * nodes * inner],
                      &finer[(slab * points + top) * inner], rows, nodes, inner});
        });
        values = std::move(finer);
    }
    return values;
}

double GridInterpolation::sampledError(const FormFactors& values, double largest,
                                       Workshop& workshop) const
{
    Random random(1);
    std::vector<std::int64_t> sample(256);
    std::ranges::generate(sample, [&] { return random.below(grid_.size()); });
    const FormFactors direct = sumAtList(
        std::ssize(sample), [&](std::int64_t i) { return grid_.at(sample[i]); }, solid_, workshop);
    const double floor = 0.01 * std::max(largest, solid_.volume());
    double worst = 0;
    for (std::int64_t i = 0; i < std::ssize(sample); ++i) {
        const Complex b = valueAt(direct, i);
        const double error = std::abs(valueAt(values, sample[i]) - b) / (std::abs(b) + floor);
        worst = std::max(worst, std::isfinite(error) ? error : 1);
    }
    return worst;
}

} // namespace trigon::scattering
