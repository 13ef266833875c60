#include "app/queries/figures.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"
#include "views/number_text.hpp"
#include "views/region.hpp"

namespace trigon::app::queries {
namespace {

using views::pointAt;

bool isFlat(const Frame& picture)
{
    return picture.attributes["dimensions"] == 2;
}

/// The periodic box, or else the one round the points.
views::Box worldOf(const Frame& picture, const Job& job)
{
    if (const double side = job.values["box"].numberOr(0); side > 0) {
        return {{}, {side, side, isFlat(picture) ? 0 : side}};
    }
    return {pointAt(picture.at("data/bounds"), 0), pointAt(picture.at("data/bounds"), 1)};
}

} // namespace

views::Points dataPoints(const Frame& picture, const Job& job)
{
    return {.positions = picture.at("data/position"),
            .box = worldOf(picture, job),
            .total = static_cast<std::size_t>(picture.at("data/rows").at(0))};
}

views::Points countedCentres(const Frame& picture, const Frame& frame, const Job& job)
{
    const auto centres = picture.at("queries/position").values<float>();
    const Array& counts = frame.at("view/counts");
    if (centres.size() < 3 * counts.size()) {
        throw Error("The file of queries has changed since they were counted.");
    }
    return {.positions = Array(std::vector(centres.begin(), centres.begin() + 3 * counts.size())),
            .values = counts,
            .valueName = "Points in a query",
            .box = worldOf(picture, job),
            .total = static_cast<std::size_t>(picture.at("queries/rows").at(0)),
            .noun = "queries"};
}

std::vector<std::vector<Vec3d>> queryOutlines(const Frame& picture, const Job& job,
                                              std::size_t most)
{
    const std::size_t queries = picture.at("queries/position").size() / 3;
    const std::size_t shown = std::min(queries, most);
    std::vector<std::vector<Vec3d>> polygons;
    for (std::size_t i = 0; i < shown; ++i) {
        const Vec3d centre = pointAt(picture.at("queries/position"), i * queries / shown);
        const Vec3d reach = pointAt(picture.at("queries/reach"), i * queries / shown);
        const views::Region region{{centre - reach, centre + reach}, job.values["shape"] == "ball"};
        std::ranges::move(region.outline(isFlat(picture)), std::back_inserter(polygons));
    }
    return polygons;
}

views::Curve countShares(const Frame& frame)
{
    constexpr double mostBins = 60;
    views::Curve curve{.style = views::CurveStyle::Bars};
    const std::vector<double> counts = frame.at("view/counts").toDoubles();
    if (counts.empty()) {
        return curve;
    }
    // Every bin holds the same number of whole counts.
    const auto [least, most] = std::ranges::minmax(counts);
    const double width = std::ceil((most - least + 1) / mostBins);
    curve.y.resize(static_cast<std::size_t>((most - least) / width) + 1);
    for (const double count : counts) {
        curve.y[static_cast<std::size_t>((count - least) / width)] += 100.0 / counts.size();
    }
    curve.edges = {least - 0.5};
    while (curve.x.size() < curve.y.size()) {
        curve.x.push_back(curve.edges.back() + width / 2);
        curve.edges.push_back(curve.edges.back() + width);
    }
    return curve;
}

std::vector<std::pair<QString, QString>> workReport(const Frame& frame, bool ofRun)
{
    if (!frame.has("stats/matches")) {
        return {};
    }
    const auto count = [&](const char* name) {
        return qString(formatCount(frame.at(name).values<std::int64_t>()[0]));
    };
    const auto time = [&](const char* name) {
        return views::quantityText(1000 * frame.at(name).at(0), "ms", 3);
    };
    std::vector<std::pair<QString, QString>> lines{
        {"Matches", count("stats/matches")},
        {"Strategy", qString(frame.attributes["stats/strategy"].textOr(""))},
        {"Searching", time("stats/query_seconds")},
        {"Nodes visited", count("stats/nodes_visited")},
        {"Busiest thread",
         views::numberText(frame.at("stats/load_imbalance").at(0), 3) + " × mean"}};
    if (ofRun) {
        lines.emplace(lines.begin() + 2, "Building the tree", time("stats/build_seconds"));
    }
    if (frame.at("n_wrapped").at(0) > 0) {
        lines.emplace_back("Points wrapped", count("n_wrapped"));
    }
    return lines;
}

} // namespace trigon::app::queries
