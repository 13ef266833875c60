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

    friend Factor operator*(const Factor& a, const Factor& b)
    {
        return {times(a.phase, b.phase), a.square + b.square};
    }
};

/// Multiplies each value of a row by `weight` of its point's factor.
void scale(double* row, std::span<const Factor> across, Factor down, auto weight)
{
    for (std::size_t i = 0; i < across.size(); ++i) {
        const Complex value = times({row[2 * i], row[2 * i + 1]}, weight(across[i] * down));
        row[2 * i] = value.real();
        row[2 * i + 1] = value.imag();
    }
}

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
    const std::int64_t plane = grid.side(0) * grid.side(1);
    const std::int64_t width = std::min<std::int64_t>(plane, 1024);
    const std::int64_t height = 32768 / width;
    const std::int64_t tasksAcross = tilesFor(plane, width);
    std::vector<std::int64_t> left;
    std::mutex guard;
    parallelFor(0, tilesFor(grid.side(2), height) * tasksAcross, [&](std::int64_t task) {
        sink.throwIfCancelled();
        const std::int64_t top = task / tasksAcross * height;
        const std::int64_t first = task % tasksAcross * width;
        std::vector<Factor> across(std::min(width, plane - first));
        for (std::int64_t i = 0; i < std::ssize(across); ++i) {
            const auto [y, x] = std::div(first + i, grid.side(0));
            across[i] = alongX[x] * alongY[y];
        }
        std::vector<std::int64_t> own;
        for (std::int64_t z = top; z < std::min(grid.side(2), top + height); ++z) {
            const std::int64_t start = z * plane + first;
            double* const row = &values[2 * start];
            if (!centroid_) {
                scale(row, across, alongZ[z], [](const Factor& f) { return f.phase; });
            } else if (!back) {
                scale(row, across, alongZ[z],
                      [](const Factor& f) { return times(f.phase, f.square); });
            } else {
                scale(row, across, alongZ[z], [](const Factor& f) {
                    return times(f.phase, std::conj(f.square)) * (1 / std::norm(f.square));
                });
                for (std::int64_t i = 0; i < std::ssize(across); ++i) {
                    if (std::norm(across[i].square + alongZ[z].square) <=
                        leastSquare_ * leastSquare_) {
                        own.push_back(start + i);
                    }
                }
            }
        }
        const std::scoped_lock lock(guard);
        left.insert(left.end(), own.begin(), own.end());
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
