#include "app/selection/selectable.hpp"

#include "app/shell/workspace.hpp"
#include "core/enclosure.hpp"
#include "core/toml.hpp"
#include "search/job.hpp"

#include <fmt/format.h>

namespace trigon::app {
namespace {

/// Larger selections wait in Correlate, with their cost on show, until the user presses Run.
constexpr std::int64_t mostPointsToRunAtOnce = 50'000;

/// Without the last digits, which halving a sum may have disturbed.
double tidy(double value)
{
    return QString::number(value, 'g', 12).toDouble();
}

Value listOf(Vec3d vector)
{
    return Value::List{tidy(vector.x), tidy(vector.y), tidy(vector.z)};
}

/// Pair counts out to a scale that suits the selection and the box.
Value pairsJob(const Value& query, const Selected& selected)
{
    const Vec3d sides = selected.region.box.max - selected.region.box.min;
    const double reach = std::min(0.4 * std::max({sides.x, sides.y, sides.z}),
                                  0.3 * query["box"].numberOr(HUGE_VAL));
    Value job = parseToml(
        fmt::format("kind = 'pairs'\nmode = 'r'\n"
                    "bins.r = {{ min = {:.3g}, max = {:.3g}, count = {}, scale = 'log' }}",
                    reach / 30, reach, selected.count < 2000 ? 8 : 16));
    job.set("box", query["box"]);
    job.set("data", query["data"]);
    return confined(job, selected);
}

} // namespace

bool Selectable::operator==(const Selectable& other) const
{
    return job.kind == other.job.kind && job.values == other.job.values &&
           job.directory == other.job.directory && catalog == other.catalog;
}

Value Selectable::about(Value arguments) const
{
    arguments.set("catalog", catalog);
    return arguments;
}

Value enclosureOf(const views::Region& region)
{
    if (region.ball) {
        return Value::Table{{"centre", listOf(region.box.centre())},
                            {"radius", tidy(region.radius())}};
    }
    return Value::Table{{"min", listOf(region.box.min)}, {"max", listOf(region.box.max)}};
}

std::optional<views::Region> regionOf(const Value& enclosure)
{
    if (enclosure.isNull()) {
        return std::nullopt;
    }
    const auto given =
        readAs<Enclosure>(complete(schemaOf<Enclosure>().field(), enclosure), "within");
    views::Region region{.ball = given.radius.has_value()};
    for (int axis = 0; axis < 3; ++axis) {
        region.box.min[axis] =
            region.ball ? given.centre->at(axis) - *given.radius : given.min->at(axis);
        region.box.max[axis] =
            region.ball ? given.centre->at(axis) + *given.radius : given.max->at(axis);
    }
    return region;
}

Value confined(Value job, const Selected& selected)
{
    job.set("within", enclosureOf(selected.region));
    if (job["box"].isNull() || !job["randoms"].isNull()) {
        return job;
    }
    // Randoms fill the whole box, and only the selection's share of them is kept.
    const Value& box = job["box"];
    const Vec3d sides = selected.region.box.max - selected.region.box.min;
    double share = selected.region.ball ? 0.5 : 1;
    for (int axis = 0; axis < 3; ++axis) {
        share *= std::min(1.0, sides[axis] / (box.isList() ? box.list().at(axis) : box).number());
    }
    const double wanted = std::max(2.0 * static_cast<double>(selected.count), 5000.0);
    const auto count = 1000 * std::llround(std::min(wanted / share, 2e7) / 1000);
    // Uniform data of the same seed would be the same points.
    const auto seedAfter = [&](const char* key) {
        return std::llround(job[key]["seed"].numberOr(1)) + 100;
    };
    job.set("randoms", Value::Table{{"count", count}, {"seed", seedAfter("data")}});
    if (!job["data2"].isNull()) {
        job.set("randoms2", Value::Table{{"count", count}, {"seed", seedAfter("data") + 100}});
    }
    return job;
}

Selectable selectableTable(const Value& values, const std::filesystem::path& directory,
                           const QString& noun, Workspace* workspace)
{
    Value query = parseToml("kind = 'query'\nshape = 'ball'\nradius = 0");
    query.set("box", values["box"]);
    query.set("data", values["data"]);
    Selectable table{search::queryKind().accept(query, directory), "data", noun};
    if (workspace != nullptr) {
        table.correlate = [=](const Selected& selected) {
            emit workspace->handedOver(pairsJob(query, selected), directory,
                                       selected.count <= mostPointsToRunAtOnce);
        };
    }
    return table;
}

} // namespace trigon::app
