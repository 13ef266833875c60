#include "scattering/band_table.hpp"

#include "core/parallel_for.hpp"
#include "scattering/product.hpp"

#define EIGEN_DONT_PARALLELIZE
#include <Eigen/Core>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;
using Dense = Eigen::MatrixXd;

/// Steps are this over the bandwidth; six taps then err by about 1e-6.
constexpr double stepPhase = 0.25;
/// Steps beyond the rays' range that the taps reach.
constexpr int margin = BandTable::taps / 2;
constexpr double mostSteps = 2e4;
constexpr double nodeSafety = 4;

/// Stored column by column, as these are, a b is b a stored row by row.
Dense productOf(const Dense& a, const Dense& b)
{
    Dense c(a.rows(), b.cols());
    multiply({b.data(), a.data(), c.data(), b.cols(), b.rows(), a.rows()});
    return c;
}

/// Both incident waves in one function: real parts in the upper rows, one for each w node, then
/// imaginary parts; a column for each qy node.
Dense mergeIncidentWaves(const Piece& piece, const Medium& medium, const Wave& incident,
                         const BandPlan& plan, const NodeValues& nodes)
{
    const Complex phase = Complex(0, 1) * incident.kappa;
    const double height = piece.solid.bounds.centre().z - medium.top;
    const double unscale = incident.kappa.imag() * piece.solid.bounds.extent().z / 2;
    const std::array<Complex, 2> factors{
        piece.contrast * incident.down * std::exp(unscale - phase * height),
        piece.contrast * incident.up * std::exp(unscale + phase * (height + medium.thickness))};
    Dense merged = Dense::Zero(2 * plan.nodes.w.count, plan.nodes.qy.count);
    auto value = nodes.values.begin();
    for (int side = 0; side < plan.nodes.sides; ++side) {
        for (int w = 0; w < plan.nodes.w.count; ++w) {
            for (int y = 0; y < plan.nodes.qy.count; ++y) {
                const Complex term = times(factors.at(side), *value++);
                merged(w, y) += term.real();
                merged(plan.nodes.w.count + w, y) += term.imag();
            }
        }
    }
    return merged;
}

/// From the rows of `mergeIncidentWaves` to the four numbers of each table row in [first, last).
Dense rowWeights(const BandPlan& plan, const Interpolator& interpolator, int first, int last)
{
    const std::vector<int>& starts = plan.grid.lineStarts;
    const int nodes = plan.nodes.w.count;
    Dense matrix(4 * (last - first), 2 * nodes);
    std::vector<Complex> weights;
    for (int row = first; row < last; ++row) {
        const auto line = std::ranges::upper_bound(starts, row) - starts.begin() - 1;
        interpolator.weigh(plan.grid.kappaStep *
                               Complex(row - starts[line] - 2, static_cast<double>(line)),
                           weights);
        for (int node = 0; node < nodes; ++node) {
            // The nodes are symmetric about 0, so -w has the same weights in reverse.
            for (const auto& [at, weight] :
                 {std::pair{4 * (row - first), weights[nodes - 1 - node]},
                  {4 * (row - first) + 2, weights[node]}}) {
                matrix(at, node) = matrix(at + 1, nodes + node) = weight.real();
                matrix(at + 1, node) = weight.imag();
                matrix(at, nodes + node) = -weight.imag();
            }
        }
    }
    return matrix;
}

Dense columnWeights(const BandPlan& plan)
{
    std::vector<double> points(plan.grid.columns);
    for (int column = 0; column < plan.grid.columns; ++column) {
        points[column] = plan.grid.firstQy + column * plan.grid.qyStep;
    }
    return Eigen::Map<const Dense>(Interpolator(plan.nodes.qy).weights(points).data(),
                                   plan.nodes.qy.count, plan.grid.columns);
}

} // namespace

double BandPlan::bytes() const
{
    const double weights = 8.0 * nodes.qy.count * grid.columns;
    return weights + 16 * (static_cast<double>(grid.rows()) * grid.columns +
                           static_cast<double>(nodes.size()));
}

double BandPlan::resamplingSeconds() const
{
    constexpr double flopsPerSecond = 8e9;
    return 8 * static_cast<double>(grid.rows()) * nodes.qy.count *
           (2 * nodes.w.count + grid.columns) / flopsPerSecond;
}

std::optional<BandPlan> planBand(const Scene& scene, const Piece& piece, const Wave& incident,
                                 const RayRange& range)
{
    const double k = scene.beam.wavenumber();
    const Complex susceptibility = scene.media[piece.medium].susceptibility;
    const Complex lowest = k * std::sqrt(range.lowestSine * range.lowestSine + susceptibility);
    const Complex highest = k * std::sqrt(range.highestSine * range.highestSine + susceptibility);
    const double decay = std::abs(lowest.imag());
    const double reachW = std::max({std::abs(lowest), std::abs(highest), 6 * decay});
    const double reachY = std::max(-range.lowestQy, range.highestQy);
    constexpr double leastBandwidth = 2;
    const double widestPad = margin * stepPhase / leastBandwidth;
    if (!range.forward || range.highestSine <= 0 || piece.solid.body->coarseness() > 0 ||
        std::hypot(reachW + widestPad, reachY + widestPad) > 0.8 * k ||
        decay * piece.solid.bounds.extent().z > 60) {
        return std::nullopt;
    }
    const double forward = std::sqrt(k * k - reachW * reachW - reachY * reachY);
    BandPlan plan{{.incidentKx = k * std::cos(scene.beam.alphaI * degree),
                   .incidentKappa = incident.kappa,
                   .wavenumberSquared = k * k * (1.0 + susceptibility),
                   .qySlope = reachY / forward,
                   .wSlope = reachW / forward,
                   .sides = piece.medium + 1 == std::ssize(scene.media) ? 1 : 2}};
    const auto [ownBandY, ownBandW] = plan.nodes.bandwidths(piece.solid.bounds);
    const double bandY = std::max(leastBandwidth, ownBandY);
    const double bandW = std::max(leastBandwidth, ownBandW);
    if (std::max(bandY * reachY, bandW * reachW) > mostSteps * stepPhase) {
        return std::nullopt;
    }

    BandTable& grid = plan.grid;
    grid.qyStep = stepPhase / bandY;
    grid.kappaStep = stepPhase / bandW;
    grid.firstQy = range.lowestQy - margin * grid.qyStep;
    grid.columns = static_cast<int>((range.highestQy - grid.firstQy) / grid.qyStep) + margin + 1;
    plan.nodes.qy =
        nodesOver(grid.firstQy, range.highestQy + margin * grid.qyStep, bandY, nodeSafety);
    plan.nodes.w = nodesOver(-reachW - margin * grid.kappaStep, reachW + margin * grid.kappaStep,
                             bandW, nodeSafety);
    // Re kappa times Im kappa is the same for all rays, so the lines off the real axis are short.
    const double product = k * k * susceptibility.imag() / 2;
    for (int line = 0; line <= std::lround(decay / grid.kappaStep); ++line) {
        const double end =
            line == 0 ? highest.real()
                      : std::min(highest.real(), product / ((line - 0.5) * grid.kappaStep));
        grid.lineStarts.push_back(grid.lineStarts.back() + static_cast<int>(end / grid.kappaStep) +
                                  BandTable::taps + 1);
    }
    return plan;
}

BandTable resample(const Piece& piece, const Medium& medium, const Wave& incident,
                   const BandPlan& plan, const NodeValues& nodes)
{
    constexpr int rowsPerTask = 12;
    BandTable table = plan.grid;
    const auto rows = static_cast<int>(table.rows());
    table.values.resize(4 * table.rows() * table.columns);
    Eigen::Map<Eigen::MatrixXf> values(table.values.data(), 4 * rows, table.columns);
    const Dense merged = mergeIncidentWaves(piece, medium, incident, plan, nodes);
    const Dense toColumns = columnWeights(plan);
    const Interpolator alongW(plan.nodes.w);
    parallelFor(0, tilesFor(rows, rowsPerTask), [&](std::int64_t task) {
        const int first = static_cast<int>(task) * rowsPerTask;
        const int last = std::min(rows, first + rowsPerTask);
        const Dense onRows = productOf(rowWeights(plan, alongW, first, last), merged);
        const Dense block = productOf(onRows, toColumns);
        values.middleRows(4 * first, block.rows()) = block.cast<float>();
    });
    return table;
}

} // namespace trigon::scattering
