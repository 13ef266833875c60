#include "tracking/hit_reader.hpp"

#include "core/text.hpp"
#include "tracking/hit_columns.hpp"

#include <fmt/format.h>

#include <unordered_map>

namespace trigon::tracking {
namespace {

/// Reports errors under `key`.
io::Table readColumns(const io::TableSource& source, const std::vector<Role>& roles,
                      std::string_view key, Sink& sink)
{
    const auto choose = [&](const io::TableLayout& layout) {
        return chooseColumns(roles, source.columns, layout);
    };
    try {
        return io::readTable(source, choose, sink);
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

/// Empty if the table has no such column.
io::ColumnValues take(io::Table& table, std::string_view role)
{
    const auto column = std::ranges::find(table.columns, role, &io::Table::Column::role);
    if (column == table.columns.end()) {
        return {};
    }
    return {std::move(column->reals), std::move(column->integers)};
}

std::vector<Vec3d> takePositions(io::Table& table)
{
    std::vector<Vec3d> positions(table.rows);
    int axis = 0;
    for (const char* role : {"x", "y", "z"}) {
        const std::vector<double> values = take(table, role).reals;
        for (std::size_t row = 0; row < table.rows; ++row) {
            if (!std::isfinite(values[row])) {
                throw InputError(
                    "data", fmt::format("{}: column {} is {}, and a coordinate must be finite. "
                                        "Mend or remove the row.",
                                        table.locate(row), table.find(role)->label, values[row]));
            }
            positions[row][axis] = values[row];
        }
        ++axis;
    }
    return positions;
}

std::vector<std::int64_t> trackMlLayers(io::Table& table, const SeedingJob& job)
{
    const std::vector<std::int64_t> volumes = take(table, "volume_id").integers;
    std::vector<std::int64_t> layers = take(table, "layer_id").integers;
    for (std::size_t row = 0; row < table.rows; ++row) {
        const auto listed = std::ranges::find(job.layers, std::array{volumes[row], layers[row]});
        layers[row] = listed == job.layers.end() ? LayerGraph::unused : listed - job.layers.begin();
    }
    return layers;
}

void joinTruth(HitTable& hits, const std::vector<std::int64_t>& hitIds, const TruthFile& file,
               Sink& sink)
{
    io::Table truth = readColumns(
        {file.files, file.columns},
        {{"hit_id", true}, {"particle_id", true}, {"tpx", false, false}, {"tpy", false, false}},
        "truth", sink);
    const std::vector<std::int64_t> ids = take(truth, "hit_id").integers;
    const std::vector<std::int64_t> particles = take(truth, "particle_id").integers;
    const std::vector<double> px = take(truth, "tpx").reals;
    const std::vector<double> py = take(truth, "tpy").reals;
    if (px.size() != py.size()) {
        throw InputError("truth.columns", "the file has only one of tpx and tpy. Name the other.");
    }
    std::unordered_map<std::int64_t, std::size_t> rowOf(truth.rows);
    for (std::size_t row = 0; row < truth.rows; ++row) {
        if (const auto [earlier, fresh] = rowOf.emplace(ids[row], row); !fresh) {
            throw InputError("truth", fmt::format("{}: hit_id {} stands at {} too. Give the truth "
                                                  "of one event, with one row for each hit.",
                                                  truth.locate(row), ids[row],
                                                  truth.locate(earlier->second)));
        }
    }
    hits.particles.resize(hitIds.size());
    hits.pts.resize(px.empty() ? 0 : hitIds.size());
    std::int64_t unknown = 0;
    for (std::size_t hit = 0; hit < hitIds.size(); ++hit) {
        const auto found = rowOf.find(hitIds[hit]);
        if (found == rowOf.end()) {
            ++unknown;
            continue;
        }
        hits.particles[hit] = particles[found->second];
        if (!px.empty()) {
            hits.pts[hit] = std::hypot(px[found->second], py[found->second]);
        }
    }
    if (unknown > 0) {
        sink.warning(fmt::format("The truth file lacks {} of the hits, which count as noise. Is it "
                                 "of the same event?",
                                 formatCount(unknown)));
    }
}

std::vector<Role> rolesOf(const SeedingJob& job)
{
    if (job.format == HitFormat::TrackMl) {
        return {{"hit_id", true, job.truth.has_value()},
                {"x"},
                {"y"},
                {"z"},
                {"volume_id", true},
                {"layer_id", true}};
    }
    return {{"x"},
            {"y"},
            {"z"},
            {"layer", true},
            {"event", true, false},
            {"particle", true, false},
            {"pt", false, false}};
}

} // namespace

HitTable readHits(const SeedingJob& job, Sink& sink)
{
    io::Table table = readColumns(*job.data, rolesOf(job), "data", sink);
    HitTable hits{.positions = takePositions(table),
                  .layers = job.format == HitFormat::TrackMl ? trackMlLayers(table, job)
                                                             : take(table, "layer").integers,
                  .events = take(table, "event").integers,
                  .particles = take(table, "particle").integers,
                  .pts = take(table, "pt").reals,
                  .numbers = {table.origins.begin(), table.origins.end()}};
    if (job.truth) {
        joinTruth(hits, take(table, "hit_id").integers, *job.truth, sink);
    }
    return hits;
}

} // namespace trigon::tracking
