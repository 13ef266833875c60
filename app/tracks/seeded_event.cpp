#include "app/tracks/seeded_event.hpp"

#include "views/number_text.hpp"

namespace trigon::app::tracks {
namespace {

template <typename T>
std::vector<T> columnOf(const Array& array)
{
    return {array.values<T>().begin(), array.values<T>().end()};
}

template <std::size_t Width>
std::vector<std::array<int, Width>> rowsOf(const Array& array)
{
    std::vector<std::array<int, Width>> rows(array.size() / Width);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::copy(array.values<int>().subspan(row * Width, Width), rows[row].begin());
    }
    return rows;
}

std::optional<LayerShape> shapeOf(int layer, const std::vector<tracking::Hit>& hits)
{
    const auto [inner, outer] = std::ranges::minmax(hits, {}, &tracking::Hit::r);
    const auto [back, front] = std::ranges::minmax(hits, {}, &tracking::Hit::z);
    const double r = std::midpoint(inner.r, outer.r);
    const double z = std::midpoint(back.z, front.z);
    if (front.z - back.z < (outer.r - inner.r) / 3) {
        return LayerShape{layer, {inner.r, outer.r}, {z, z}};
    }
    if (outer.r - inner.r < r / 3) {
        return LayerShape{layer, {r, r}, {back.z, front.z}};
    }
    return std::nullopt;
}

double roundedUp(double reach)
{
    reach = std::clamp(1.04 * reach, 1.0, 1e9);
    const double step = std::pow(10, std::floor(std::log10(reach))) / 4;
    return step * std::ceil(reach / step);
}

} // namespace

SeededEvent::SeededEvent(const Frame& answer, tracking::SeedingJob seeding)
    : job(std::move(seeding)), count(answer.attributes["events"].integer()),
      id(answer.attributes["event"].integer()), layers(columnOf<int>(answer.at("layer"))),
      numbers(columnOf<std::int64_t>(answer.at("number"))),
      particles(columnOf<std::int64_t>(answer.at("particle"))),
      pts(columnOf<double>(answer.at("pt"))), missed(columnOf<std::int64_t>(answer.at("missed"))),
      doublets(rowsOf<2>(answer.at("doublets"))), links(rowsOf<3>(answer.at("links"))),
      seeds(rowsOf<4>(answer.at("quadruplets"))),
      chainCounts{answer.attributes["n_doublets"].integer(), answer.attributes["n_links"].integer(),
                  answer.attributes["n_quadruplets"].integer()}
{
    const std::span<const double> xyz = answer.at("positions").values<double>();
    std::map<int, std::vector<tracking::Hit>> hitsOn;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const tracking::Hit hit = tracking::hitAt({xyz[3 * i], xyz[3 * i + 1], xyz[3 * i + 2]});
        hits.push_back(hit);
        hitsOn[layers[i]].push_back(hit);
        radius = std::max(radius, hit.r);
        halfLength = std::max(halfLength, std::abs(hit.z));
    }
    radius = roundedUp(radius);
    halfLength = roundedUp(std::max(halfLength, radius / 2));
    for (const auto& [layer, own] : hitsOn) {
        if (const auto shape = shapeOf(layer, own)) {
            shapes.push_back(*shape);
        }
    }
}

bool SeededEvent::isFake(std::span<const int> chain) const
{
    return hasTruth() && std::ranges::any_of(chain, [&](int hit) {
               return particles[hit] == 0 || particles[hit] != particles[chain.front()];
           });
}

bool SeededEvent::isPair(int innerHit, int outerHit) const
{
    return std::ranges::count(job.layerPairs, std::array{layers[innerHit], layers[outerHit]}) > 0;
}

double SeededEvent::momentumOf(std::span<const int> chain) const
{
    const tracking::Circle circle =
        tracking::circleThrough(hits[chain[0]], hits[chain[1]], hits[chain.back()]);
    return tracking::bendingPerTesla * job.field / std::abs(circle.curvature);
}

QString SeededEvent::originOf(int hit) const
{
    if (!hasTruth() || particles[hit] == 0) {
        return hasTruth() ? "noise" : "";
    }
    const QString name = QString("particle %1").arg(particles[hit]);
    return pts.empty() ? name : name + ", " + views::quantityText(pts[hit], "GeV", 3);
}

} // namespace trigon::app::tracks
