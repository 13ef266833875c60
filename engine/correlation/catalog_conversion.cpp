#include "correlation/catalog_conversion.hpp"

#include "core/memory.hpp"
#include "correlation/comoving_distance.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace trigon::correlation {
namespace {

using Column = io::Table::Column;

constexpr double speedOfLight = 299792.458; // km/s
/// Fewer rows are not worth waking other threads for.
constexpr std::size_t manyRows = 20'000;

double rightAngle(AngleUnit unit)
{
    return unit == AngleUnit::Radian ? std::numbers::pi / 2
                                     : (unit == AngleUnit::Degree ? 90 : 5400);
}

/// Refuses the first row whose value is not `valid`.
template <typename T, typename Valid>
void require(const io::Table& table, const Column& column, const std::vector<T>& values,
             Valid valid, std::string_view complaint)
{
    std::size_t first = values.size();
#pragma omp parallel for reduction(min : first) if (values.size() > manyRows)
    for (std::size_t row = 0; row < values.size(); ++row) {
        if (!valid(values[row])) {
            first = std::min(first, row);
        }
    }
    if (first < values.size()) {
        throw InputError(fmt::format("{}: column {} is {}, {}", table.locate(first), column.label,
                                     values[first], complaint));
    }
}

void checkValues(const io::Table& table, AngleUnit unit)
{
    for (const Column& column : table.columns) {
        require(
            table, column, column.reals, [](double value) { return std::isfinite(value); },
            fmt::format("but {} must be finite. Remove the row, or leave it out with a cut on "
                        "that column.",
                        column.role));
        if (column.role == "dec") {
            const double top = rightAngle(unit);
            require(
                table, column, column.reals, [=](double dec) { return std::abs(dec) <= top; },
                fmt::format("but dec lies from -{0:.6g} to {0:.6g} {1}. Are ra and dec swapped, "
                            "or is angle_unit wrong?",
                            top, choiceName(unit)));
        } else if (column.role == "redshift" || column.role == "cz" || column.role == "distance") {
            require(
                table, column, column.reals, [](double value) { return value >= 0; },
                fmt::format("a negative {}. Leave such rows out with cuts = [{{ column = {}, "
                            "min = 0 }}].",
                            column.role == "distance" ? "distance" : "redshift", column.label));
        } else if (column.role == "region") {
            require(
                table, column, column.integers,
                [](std::int64_t region) { return std::in_range<std::int32_t>(region); },
                "too large for a region. Number the regions from 0.");
        }
    }
}

template <typename Position>
void fillPositions(Catalog& catalog, Sink& sink, Position position)
{
    constexpr std::size_t batch = std::size_t{1} << 20U;
    for (std::size_t first = 0; first < catalog.size(); first += batch) {
        sink.throwIfCancelled();
        const std::size_t end = std::min(first + batch, catalog.size());
#pragma omp parallel for if (catalog.size() > manyRows)
        for (std::size_t row = first; row < end; ++row) {
            catalog.positions[row] = position(row);
        }
    }
}

void placeCartesian(const io::Table& table, const CatalogSpace& space, Catalog& catalog, Sink& sink)
{
    const std::vector<double>& x = table.find("x")->reals;
    const std::vector<double>& y = table.find("y")->reals;
    const std::vector<double>& z = table.find("z")->reals;
    fillPositions(catalog, sink, [&](std::size_t row) {
        const Vec3d position{x[row], y[row], z[row]};
        if (space.angular) {
            return 1 / std::hypot(position.x, position.y, position.z) * position;
        }
        return space.box ? wrapped(position, *space.box) : position;
    });
    for (std::size_t row = 0; space.angular && row < catalog.size(); ++row) {
        if (!std::isfinite(dot(catalog.positions[row], catalog.positions[row]))) {
            throw InputError(table.locate(row) +
                             ": a point at the origin has no direction. Remove the row.");
        }
    }
}

void placeOnSky(const io::Table& table, AngleUnit unit, const CatalogSpace& space, Catalog& catalog,
                Sink& sink)
{
    const std::vector<double>& ra = table.find("ra")->reals;
    const std::vector<double>& dec = table.find("dec")->reals;
    const Column* distance = table.find("distance");
    const Column* cz = table.find("cz");
    const Column* shift = cz != nullptr ? cz : table.find("redshift");
    const double perRedshift = cz != nullptr ? speedOfLight : 1;
    const double radians = std::numbers::pi / 2 / rightAngle(unit);
    const ComovingDistance comoving(space.omegaM.value_or(1));

    catalog.redshifts.resize(shift != nullptr ? catalog.size() : 0);
    fillPositions(catalog, sink, [&](std::size_t row) {
        double radius = distance != nullptr ? distance->reals[row] : 1;
        if (shift != nullptr) {
            const double redshift = shift->reals[row] / perRedshift;
            catalog.redshifts[row] = static_cast<float>(redshift);
            radius = comoving(redshift);
        }
        const double longitude = ra[row] * radians;
        const double latitude = dec[row] * radians;
        const double across = std::cos(latitude);
        return (space.angular ? 1 : radius) * Vec3d{across * std::cos(longitude),
                                                    across * std::sin(longitude),
                                                    std::sin(latitude)};
    });
}

} // namespace

void checkSpace(const std::vector<io::ColumnRequest>& columns, const CatalogSpace& space)
{
    const auto has = [&](std::string_view role) {
        return std::ranges::count(columns, role, &io::ColumnRequest::role) > 0;
    };
    if (space.box && (has("ra") || space.angular)) {
        throw InputError("box", "a periodic box cannot go with sky coordinates (ra and dec). "
                                "Remove box, or give x, y and z.");
    }
    if ((has("redshift") || has("cz")) && !space.angular && !space.omegaM) {
        throw InputError("cosmology.omega_m", "is required to turn redshifts into distances.");
    }
}

Catalog toCatalog(const io::Table& table, AngleUnit unit, const CatalogSpace& space, Sink& sink)
{
    Catalog catalog;
    if (table.rows == 0) {
        return catalog;
    }
    checkValues(table, unit);
    requireMemory(static_cast<double>(table.rows) * (32 + 8 * table.columns.size()), "The catalog",
                  "Take a subsample.");
    catalog.positions.resize(table.rows);
    if (table.find("ra") != nullptr) {
        placeOnSky(table, unit, space, catalog, sink);
    } else {
        placeCartesian(table, space, catalog, sink);
    }
    if (const Column* weight = table.find("weight")) {
        catalog.weights = weight->reals;
    }
    if (const Column* region = table.find("region")) {
        catalog.regions.assign(region->integers.begin(), region->integers.end());
    }
    return catalog;
}

Vec3d wrapped(Vec3d position, Vec3d box)
{
    const auto wrap = [](double x, double side) {
        if (x > 0 && x < side) {
            return x;
        }
        const double inside = x - side * std::floor(x / side);
        return inside > 0 && inside < side ? inside : 0;
    };
    return {wrap(position.x, box.x), wrap(position.y, box.y), wrap(position.z, box.z)};
}

} // namespace trigon::correlation
