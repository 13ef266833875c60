#include "scattering/grid_sums.hpp"

#include "scattering/shared_tasks.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using Complex = std::complex<double>;

/// Wave vectors as the body sees them, with the factors that turn its values into form factors.
struct Probes {
    std::vector<Probe> probes;
    std::vector<Complex> factors;

    void add(const Solid& solid, const WaveVector& q, double weight)
    {
        probes.push_back(solid.probe(q));
        factors.push_back(weight * std::exp(solid.exponent(q, probes.back(), {})));
    }
};

} // namespace

void storeFormFactor(FormFactors& values, std::int64_t index, Complex value)
{
    if (!std::isfinite(value.real() + value.imag())) {
        throw InputError("The form factor overflows: the imaginary part of q is too large for a "
                         "solid this far from the origin.");
    }
    values[2 * index] = value.real();
    values[2 * index + 1] = value.imag();
}

FormFactors sumAtList(std::int64_t count, const std::function<WaveVector(std::int64_t)>& at,
                      const Solid& solid, Workshop& workshop)
{
    const Context& context = workshop.context();
    const std::int64_t tile = valuesPerTask(solid.body->secondsPerValue(), context.device());
    FormFactors result(2 * count);
    const auto task = [&](std::int64_t item) {
        Probes list;
        for (std::int64_t i = item * tile; i < std::min(count, (item + 1) * tile); ++i) {
            list.add(solid, at(i), solid.stretch());
        }
        std::vector<Complex> values(list.probes.size());
        solid.body->evaluate(list.probes, values, context.sink());
        for (std::int64_t i = 0; i < std::ssize(values); ++i) {
            storeFormFactor(result, item * tile + i, values[i] * list.factors[i]);
        }
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        places.push_back(placeOf(result, 2 * item * tile, 2 * std::min(tile, count - item * tile)));
    };
    runTasks(tilesFor(count, tile), task, placesOf, workshop);
    return result;
}

/// The grid is a matrix with a row for each qz and a column for each (qy, qx), cut into tiles.
FormFactors sumOnGrid(const Grid& grid, const Solid& solid, Workshop& workshop)
{
    const Context& context = workshop.context();
    const std::int64_t rows = grid.side(2);
    const std::int64_t columns = grid.side(1) * grid.side(0);
    const std::int64_t tile = valuesPerTask(solid.body->secondsPerValue(), context.device());
    const std::int64_t tallest = std::min<std::int64_t>(rows, tile >= 8192 ? 128 : tile / 32);
    const std::int64_t tileColumns = std::min(columns, tile / tallest);
    const std::int64_t tileRows = tile / tileColumns;
    const std::int64_t tilesAcross = tilesFor(columns, tileColumns);
    FormFactors result(2 * rows * columns);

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
            down.add(solid, {{0, 0, grid.axes[2][row]}, {0, 0, grid.qzImag}}, solid.stretch());
        }
        for (std::int64_t column = left; column < std::min(columns, left + tileColumns); ++column) {
            const Vec3d q = grid.at(column).re;
            across.add(solid, {{q.x, q.y, 0}, {}}, 1);
        }
        std::vector<Complex> values(down.probes.size() * across.probes.size());
        solid.body->evaluateGrid(down.probes, across.probes, values, context.sink());
        auto value = values.begin();
        for (std::int64_t i = 0; i < std::ssize(down.factors); ++i) {
            for (std::int64_t j = 0; j < std::ssize(across.factors); ++j) {
                storeFormFactor(result, (top + i) * columns + left + j,
                                *value++ * down.factors[i] * across.factors[j]);
            }
        }
    };
    runTasks(tilesFor(rows, tileRows) * tilesAcross, task, placesOf, workshop);
    return result;
}

} // namespace trigon::scattering
