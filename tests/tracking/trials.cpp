#include "tracking/trials.hpp"

#include "core/random.hpp"
#include "core/toml.hpp"
#include "support/scratch.hpp"
#include "tracking/plain_seeding.hpp"
#include "tracking/solver.hpp"

#include <fmt/format.h>

#include <numbers>

namespace trigon::test {
namespace {

using tracking::HitTable;

struct Row {
    Vec3d position;
    std::int64_t layer;
    std::int64_t event;
    std::int64_t particle;
    double pt;
};

QString differenceOn(const std::vector<Row>& rows, const std::string& keys, Device device)
{
    HitTable hits;
    std::string text = "x,y,z,layer,event,particle,pt\n";
    for (const auto& [position, layer, event, particle, pt] : rows) {
        hits.positions.push_back(position);
        hits.layers.push_back(layer);
        hits.events.push_back(event);
        hits.particles.push_back(particle);
        hits.pts.push_back(pt);
        text += fmt::format("{},{},{},{},{},{},{}\n", position.x, position.y, position.z, layer,
                            event, particle, pt);
    }
    Scratch scratch;
    scratch.write("hits.csv", text);
    const std::string job = "data.file = 'hits.csv'\n" + keys;
    const Job accepted = tracking::seedingKind().accept(parseToml(job), {});
    return firstUnequal(seeding(job, scratch.path(), device),
                        plainSeeding(hits, accepted.read<tracking::SeedingJob>()));
}

/// `depth` is how far the layers' radii spread, as a share of them.
void addTrack(std::vector<Row>& rows, std::int64_t event, double depth, Random& random)
{
    constexpr double quarter = std::numbers::pi / 2;
    const auto particle = static_cast<std::int64_t>(random.below(8) == 0 ? 0 : random.bits() >> 1U);
    const double pt = 0.1 * std::exp(random.uniform(0, 4));
    const double curvature =
        static_cast<double>(static_cast<int>(random.below(3)) - 1) * 0.001 / pt;
    const double azimuth = random.below(4) == 0 ? quarter * static_cast<double>(random.below(4))
                                                : random.uniform(0, 4 * quarter);
    const double slope = random.normal();
    const double vertex = 50 * random.normal();
    for (int layer = -1; layer < 7; ++layer) {
        const double r = (60 + 30 * layer) * (1 + depth * random.uniform(-1, 1));
        const double turn = azimuth + std::asin(std::clamp(curvature * r / 2, -1.0, 1.0));
        const Vec3d position{r * std::cos(turn), r * std::sin(turn),
                             vertex + slope * r + 0.1 * random.normal()};
        const int copies = std::array{0, 2, 1, 1, 1, 1, 1, 1}.at(random.below(8));
        rows.insert(rows.end(), copies,
                    {position, layer, event, particle, pt * (1 - 0.02 * layer)});
    }
}

} // namespace

Frame seeding(const std::string& job, const std::filesystem::path& directory, Device device,
              Sink* sink)
{
    return solve(tracking::seedingSolver(), job, directory, device, sink);
}

std::vector<std::int64_t> integers(const Frame& frame, std::string_view name)
{
    const auto values = frame.at(name).values<std::int64_t>();
    return {values.begin(), values.end()};
}

QString differenceOnRandomDetector(std::uint64_t seed, Device device)
{
    Random random(seed);
    const double depth = std::array{0.0, 0.02, 0.9}.at(seed % 3);
    std::vector<Row> rows{{{0, 0, 1}, 0, 5, 0, 0},
                          {{-0.0, -200, 0}, 3, 5, 0, 0},
                          {{1e200, 1e200, 0}, 2, 5, 0, 0},
                          {{1, 1, 1}, 99, 6, 0, 0}};
    for (const std::int64_t event : {-3, 5, 1'000'000}) {
        for (auto left = random.below(45); left > 0; --left) {
            addTrack(rows, event, depth, random);
        }
    }
    random.shuffle(rows);
    constexpr std::array pairs{
        "[[0, 1], [1, 2], [2, 3]]", "[[4, 6], [1, 2], [2, 4], [1, 4], [2, 3], [3, 4]]",
        "[[0, 1], [0, 2], [1, 2], [2, 3], [3, 5], [1, 3], [5, 8]]", "[[2, 5]]"};
    const auto between = [&](double low, double high) {
        return low * std::pow(high / low, random.uniform());
    };
    const std::string keys = fmt::format(
        "layer_pairs = {}\nworkers = {}\ntruth_pt_min = 0.5\n[cuts]\npt_min = {}\nz0_max = {}\n"
        "theta_max = {}\ntriplet_pt_min = {}\ndca_max_inner = {}\ndca_max_outer = {}\n",
        pairs.at(seed % pairs.size()), seed % 5, between(0.03, 2), between(30, 1000),
        between(0.001, 0.1), between(0.02, 1), between(0.1, 30), between(0.1, 30));
    return differenceOn(rows, keys, device);
}

QString differenceOnBundle(int copies, Device device)
{
    Random random(1);
    std::vector<Row> rows;
    for (int layer = 0; layer < 4; ++layer) {
        const int count = layer == 3 ? 1 : copies;
        for (int copy = 0; copy < count; ++copy) {
            rows.push_back({{30.0 * (layer + 1), 1e-3 * random.normal(), 0}, layer, 0, copy, 1});
        }
    }
    return differenceOn(rows, "", device);
}

} // namespace trigon::test
