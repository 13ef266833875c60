#include "tracking/generator.hpp"

#include "core/random.hpp"

#include <numbers>

namespace trigon::tracking {
namespace {

constexpr std::array<double, 4> radii{29, 68, 109, 160};
constexpr double halfLength = 270;
constexpr double pi = std::numbers::pi;

double exponential(Random& random, double mean)
{
    return -mean * std::log(random.uniform());
}

/// Counts the arrivals within the time `mean`, so that the count never falls as that rises.
std::int64_t poisson(Random& random, double mean)
{
    std::int64_t count = 0;
    double time = exponential(random, 1);
    for (; time < mean; ++count) {
        time += exponential(random, 1);
    }
    return count;
}

void addHit(HitTable& hits, std::size_t layer, double azimuth, double z, std::int64_t particle,
            double pt)
{
    const double r = radii.at(layer);
    hits.positions.push_back({r * std::cos(azimuth), r * std::sin(azimuth), z});
    hits.layers.push_back(static_cast<std::int64_t>(layer));
    hits.particles.push_back(particle);
    hits.pts.push_back(pt);
}

void addParticle(HitTable& hits, std::int64_t particle, double vertex, double field, Random& random)
{
    const double pt = 0.1 + exponential(random, 0.45);
    const double slope = std::sinh(random.uniform(-2.5, 2.5));
    const double azimuth = random.uniform(-pi, pi);
    const double curvature = (random.below(2) == 0 ? 1 : -1) * bendingPerTesla * field / pt;
    for (std::size_t layer = 0; layer < radii.size(); ++layer) {
        const double r = radii.at(layer);
        const double spread = 0.01 + 0.0002 * r / pt;
        const double across = spread * random.normal();
        const double along = spread * random.normal();
        if (std::abs(curvature * r) < 2) {
            const double turn = std::asin(curvature * r / 2);
            const double z = vertex + 2 * turn / curvature * slope + along;
            if (std::abs(z) <= halfLength) {
                addHit(hits, layer, azimuth + turn + across / r, z, particle, pt);
            }
        }
    }
}

void addNoise(HitTable& hits, std::size_t layer, Random& random)
{
    for (auto left = std::ranges::count(hits.layers, layer) / 10; left > 0; --left) {
        const double azimuth = random.uniform(-pi, pi);
        addHit(hits, layer, azimuth, random.uniform(-halfLength, halfLength), 0, 0);
    }
}

} // namespace

HitTable generateEvent(const Generation& generation, double field, std::int64_t event)
{
    Random random(generation.seed, event);
    const std::uint64_t seed = random.bits();
    const std::int64_t vertices = 1 + poisson(random, generation.pileup);

    HitTable hits;
    std::int64_t particle = 0;
    for (std::int64_t vertex = 0; vertex < vertices; ++vertex) {
        Random collision(seed, radii.size() + vertex);
        const double z = 35 * collision.normal();
        for (auto left = static_cast<int>(exponential(collision, 65)); left > 0; --left) {
            addParticle(hits, ++particle, z, field, collision);
        }
    }
    for (std::size_t layer = 0; layer < radii.size(); ++layer) {
        Random noise(seed, layer);
        addNoise(hits, layer, noise);
    }
    hits.events.assign(hits.positions.size(), event);
    return hits;
}

double typicalHits(const Generation& generation)
{
    return 213 * (1 + generation.pileup);
}

} // namespace trigon::tracking
