#include "core/memory.hpp"
#include "scattering/advice.hpp"
#include "scattering/form_factor_job.hpp"
#include "scattering/parallel.hpp"
#include "scattering/solvers.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;

/// Wave vectors as the body sees them, with the factors that turn its values into form factors.
struct Probes {
    std::vector<Probe> probes;
    std::vector<Complex> factors;

    void add(const Solid& solid, Vec3d re, Vec3d im, double weight)
    {
        probes.push_back(solid.probe(re, im));
        factors.push_back(weight * std::exp(solid.exponent(re, im, probes.back(), {})));
    }
};

void store(std::vector<double>& values, std::int64_t index, Complex value)
{
    if (!std::isfinite(value.real() + value.imag())) {
        throw InputError("The form factor overflows: the imaginary part of q is too large for a "
                         "solid this far from the origin.");
    }
    values[2 * index] = value.real();
    values[2 * index + 1] = value.imag();
}

Vec3d imaginaryPart(const FormFactorJob& job, std::int64_t index)
{
    return job.qImag.empty() ? Vec3d{} : toVector(job.qImag[index]);
}

Array atList(const FormFactorJob& job, const Solid& solid, Workshop& workshop)
{
    const Context& context = workshop.context();
    const std::int64_t count = std::ssize(job.q);
    const std::int64_t tile = valuesPerTask(solid.body->secondsPerValue(), context.device());
    std::vector<double> result(2 * count);
    const auto task = [&](std::int64_t item) {
        Probes list;
        for (std::int64_t i = item * tile; i < std::min(count, (item + 1) * tile); ++i) {
            list.add(solid, toVector(job.q[i]), imaginaryPart(job, i), solid.stretch());
        }
        std::vector<Complex> values(list.probes.size());
        solid.body->evaluate(list.probes, values, context.sink());
        for (std::int64_t i = 0; i < std::ssize(values); ++i) {
            store(result, item * tile + i, values[i] * list.factors[i]);
        }
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        places.push_back(placeOf(result, 2 * item * tile, 2 * std::min(tile, count - item * tile)));
    };
    runTasks(tilesFor(count, tile), task, placesOf, workshop);
    return {std::move(result), {job.q.size(), 2}, "nm^3"};
}

/// The grid is a matrix with a row for each qz and a column for each (qy, qx), cut into tiles.
Array onGrid(const QGrid& grid, const Solid& solid, Workshop& workshop)
{
    const Context& context = workshop.context();
    const std::int64_t rows = grid.qz.size();
    const std::int64_t columns = std::int64_t{grid.qy.size()} * grid.qx.size();
    const std::int64_t tile = valuesPerTask(solid.body->secondsPerValue(), context.device());
    const std::int64_t tallest = std::min<std::int64_t>(rows, tile >= 8192 ? 128 : tile / 32);
    const std::int64_t tileColumns = std::min(columns, tile / tallest);
    const std::int64_t tileRows = tile / tileColumns;
    const std::int64_t tilesAcross = tilesFor(columns, tileColumns);
    std::vector<double> result(2 * rows * columns);

    const auto corner = [&](std::int64_t item) {
        return std::pair(item / tilesAcross * tileRows, item % tilesAcross * tileColumns);
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        const auto [top, left] = corner(item);
        for (std::int64_t row = top; row < std::min(rows, top + tileRows); ++row) {
            places.push_back(placeOf(result, 2 * (row * columns + left),
                                     2 * std::min(tileColumns, columns - left)));
        }
    };
    const auto task = [&](std::int64_t item) {
        const auto [top, left] = corner(item);
        Probes down;
        Probes across;
        for (std::int64_t row = top; row < std::min(rows, top + tileRows); ++row) {
            down.add(solid, {0, 0, grid.qz.centre(static_cast<int>(row))}, {0, 0, grid.qzImag},
                     solid.stretch());
        }
        for (std::int64_t column = left; column < std::min(columns, left + tileColumns); ++column) {
            const auto [y, x] = std::div(column, std::int64_t{grid.qx.size()});
            across.add(
                solid,
                {grid.qx.centre(static_cast<int>(x)), grid.qy.centre(static_cast<int>(y)), 0}, {},
                1);
        }
        std::vector<Complex> values(down.probes.size() * across.probes.size());
        solid.body->evaluateGrid(down.probes, across.probes, values, context.sink());
        auto value = values.begin();
        for (std::int64_t i = 0; i < std::ssize(down.factors); ++i) {
            for (std::int64_t j = 0; j < std::ssize(across.factors); ++j) {
                store(result, (top + i) * columns + left + j,
                      *value++ * down.factors[i] * across.factors[j]);
            }
        }
    };
    runTasks(tilesFor(rows, tileRows) * tilesAcross, task, placesOf, workshop);
    const auto size = [](const Axis& axis) { return static_cast<std::size_t>(axis.size()); };
    return {std::move(result), {size(grid.qz), size(grid.qy), size(grid.qx), 2}, "nm^3"};
}

Array centres(const Axis& axis)
{
    std::vector<double> values(axis.size());
    for (int bin = 0; bin < axis.size(); ++bin) {
        values[bin] = axis.centre(bin);
    }
    return Array(std::move(values), "1/nm");
}

double pointCount(const FormFactorJob& job)
{
    return job.grid ? 1.0 * job.grid->qx.size() * job.grid->qy.size() * job.grid->qz.size()
                    : static_cast<double>(job.q.size());
}

double largestQ(const FormFactorJob& job)
{
    const auto reach = [](const Axis& axis) {
        return std::max(-axis.centre(0), axis.centre(axis.size() - 1));
    };
    double largest =
        job.grid ? length({reach(job.grid->qx), reach(job.grid->qy), reach(job.grid->qz)}) : 0;
    for (const auto& q : job.q) {
        largest = std::max(largest, length(toVector(q)));
    }
    return largest;
}

void solve(const Job& given, Context& context)
{
    const auto job = given.read<FormFactorJob>();
    requireMemory(sizeof(Complex) * pointCount(job), "This grid", "Use fewer points.");
    Workshop workshop(context);
    const Solid solid = workshop.whole(job.shape, job.method, job.placement());
    adviseOnCoarseness(solid, largestQ(job), workshop);

    context.sink().phase("Summing the form factor");
    Frame result;
    result.put("volume", Array::scalar(solid.volume(), "nm^3"));
    result.put("form_factor",
               job.grid ? onGrid(*job.grid, solid, workshop) : atList(job, solid, workshop));
    if (job.grid) {
        result.put("qx", centres(job.grid->qx));
        result.put("qy", centres(job.grid->qy));
        result.put("qz", centres(job.grid->qz));
    }
    context.write(result);
}

Estimate estimate(const Job& given, Context& context)
{
    const auto job = given.read<FormFactorJob>();
    Workshop workshop(context);
    const Solid solid = workshop.whole(job.shape, job.method, job.placement());
    const double seconds = pointCount(job) * solid.body->secondsPerValue() / threadCount();
    const double bytes = sizeof(Complex) * pointCount(job);
    return {seconds / 3, 2 * seconds, bytes + 2 * static_cast<double>(solid.bytes()), bytes};
}

} // namespace

const Solver& formFactorSolver()
{
    static const Solver solver{&formFactorKind(), solve, estimate, {}, true};
    return solver;
}

} // namespace trigon::scattering
