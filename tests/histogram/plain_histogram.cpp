#include "histogram/plain_histogram.hpp"

#include "core/random.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace trigon::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Axis awkwardAxis(Random& random, int mostBins)
{
    const int bins = static_cast<int>(std::pow(mostBins, random.uniform()));
    switch (random.below(7)) {
    case 0:
        return Axis::linear(0.9, 1.1, bins);
    case 1:
        return Axis::linear(-bins, 0, bins);
    case 2: // time stamps, with few digits left for the bins
        return Axis::linear(1.7e15, 1.7e15 + bins * random.uniform(1, 1000), bins);
    case 3:
        return Axis::logarithmic(1e-5, random.uniform(1, 1e9), bins);
    case 4:
        return Axis({-1.7e308, -1, 0, 5e-324, 1.7e308});
    case 5:
        return Axis::linear(random.uniform(-1e-9, 0), random.uniform(0, 1e-9), bins);
    default:
        std::vector<double> edges{random.normal()};
        while (std::ssize(edges) <= bins) {
            edges.push_back(edges.back() + std::exp(2 * random.normal()));
        }
        return Axis(edges);
    }
}

double awkwardValue(Random& random, const Axis& axis)
{
    const int bin = static_cast<int>(random.below(axis.size()));
    const double edge = axis.lower(bin + static_cast<int>(random.below(2)));
    const std::array<double, 10> special{edge,
                                         std::nextafter(edge, infinity),
                                         std::nextafter(edge, -infinity),
                                         NAN,
                                         infinity,
                                         -infinity,
                                         1e308 * random.uniform(-1, 1),
                                         -0.0,
                                         axis.max(),
                                         axis.min()};
    const std::size_t choice = random.below(4 * special.size());
    return choice < special.size() ? special.at(choice)
                                   : std::lerp(axis.lower(bin), axis.upper(bin), random.uniform());
}

Frame plainHistogram(const BinningProblem& problem)
{
    std::size_t flowCells = 1;
    std::size_t cells = 1;
    for (const Axis& axis : problem.axes) {
        flowCells *= axis.size() + 2;
        cells *= axis.size();
    }
    std::map<std::string, std::vector<double>> sums{{"n_nan", {0}}};
    sums["counts_flow"].resize(flowCells);
    sums["underflow"].resize(problem.axes.size());
    sums["overflow"].resize(problem.axes.size());
    for (const char* name : {"counts", "sum_w", "sum_w2"}) {
        sums[name].resize(cells);
    }
    const histogram::Rows rows = problem.columns.rows();
    for (std::int64_t row = 0; row < rows.count; ++row) {
        const double weight = rows.weights != nullptr ? rows.weights[row] : 1;
        if (!std::isfinite(weight) ||
            std::ranges::any_of(rows.columns, [&](auto* x) { return std::isnan(x[row]); })) {
            ++sums["n_nan"][0];
            continue;
        }
        std::size_t flowCell = 0;
        std::size_t cell = 0;
        bool inside = true;
        for (std::size_t i = 0; i < problem.axes.size(); ++i) {
            const Axis& axis = problem.axes[i];
            const auto slot =
                std::ranges::upper_bound(axis.edges(), rows.columns[i][row]) - axis.edges().begin();
            flowCell = flowCell * (axis.size() + 2) + slot;
            cell = cell * axis.size() + slot - 1;
            if (slot == 0 || slot > axis.size()) {
                ++sums[slot == 0 ? "underflow" : "overflow"][i];
                inside = false;
            }
        }
        ++sums["counts_flow"][flowCell];
        if (inside) {
            ++sums["counts"][cell];
            sums["sum_w"][cell] += weight;
            sums["sum_w2"][cell] += weight * weight;
        }
    }
    Frame frame;
    for (auto& [name, numbers] : sums) {
        if (rows.weights != nullptr || !name.starts_with("sum_")) {
            frame.put(name, Array(std::move(numbers)));
        }
    }
    return frame;
}

} // namespace

BinningProblem awkwardProblem(std::uint64_t seed, std::int64_t rows)
{
    Random random(seed);
    BinningProblem problem;
    const std::size_t axes = 1 + seed % 3;
    const int mostBins = std::array{200'000, 600, 70}.at(axes - 1);
    while (problem.axes.size() < axes) {
        const Axis& axis = problem.axes.emplace_back(awkwardAxis(random, mostBins));
        std::vector<double>& values = problem.columns.values.emplace_back(rows);
        std::ranges::generate(values, [&] { return awkwardValue(random, axis); });
        std::fill_n(values.begin() + rows / 3, rows / 3, axis.centre(0));
    }
    problem.columns.weighted = seed % 2 == 1;
    if (problem.columns.weighted) {
        // Eighths add exactly, in any order.
        std::ranges::generate(problem.columns.values.emplace_back(rows), [&] {
            const double weight = static_cast<double>(random.below(100)) / 8 - 4;
            return weight == 1 ? NAN : weight == 2 ? -infinity : weight;
        });
    }
    return problem;
}

QString differenceFromPlain(const BinningProblem& problem, const histogram::CellGrid& grid,
                            histogram::RowCounter& counter)
{
    const std::int64_t rows = problem.columns.rows().count;
    Histogram total(grid.places(), grid.weighted());
    for (const auto& [first, last] : {std::pair{std::int64_t{0}, rows / 7}, {rows / 7, rows}}) {
        counter.add(first, last);
        counter.emptyInto(total);
    }
    const Frame found = grid.unpack(total);
    for (const Frame expected = plainHistogram(problem);
         const auto& [name, array] : expected.arrays) {
        if (found.at(name).toDoubles() != array.toDoubles()) {
            return QString::fromStdString(name + " differs");
        }
    }
    return {};
}

std::int64_t countRepeatedly(const histogram::CellGrid& grid, histogram::RowCounter& counter,
                             std::int64_t rows, int times)
{
    for (int time = 0; time < times; ++time) {
        counter.add(0, rows);
    }
    Histogram total(grid.places(), grid.weighted());
    counter.emptyInto(total);
    return grid.unpack(total).at("counts").values<std::int64_t>().front();
}

} // namespace trigon::test
