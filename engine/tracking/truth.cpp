#include "tracking/truth.hpp"

#include "tracking/cells.hpp"

#include <algorithm>
#include <bit>

namespace trigon::tracking {
namespace {

/// Numbers some particles from 0. Every hit is looked up here, so the table is kept sparse and
/// flat.
class ParticleIndex {
public:
    static constexpr int absent = -1;

    explicit ParticleIndex(std::size_t most)
        : places_(std::bit_ceil(4 * most + 2), absent), shift_(std::countl_zero(places_.size()) + 1)
    {
    }

    void add(std::int64_t particle)
    {
        if (int& index = places_[placeOf(particle)]; index == absent) {
            index = static_cast<int>(particles_.size());
            particles_.push_back(particle);
        }
    }
    [[nodiscard]] int find(std::int64_t particle) const { return places_[placeOf(particle)]; }
    [[nodiscard]] bool mayHold(std::int64_t particle) const
    {
        return places_[homeOf(particle)] != absent;
    }
    [[nodiscard]] const std::vector<std::int64_t>& particles() const { return particles_; }

private:
    [[nodiscard]] std::size_t homeOf(std::int64_t particle) const
    {
        return static_cast<std::uint64_t>(particle) * 0x9E3779B97F4A7C15ULL >> shift_;
    }
    [[nodiscard]] std::size_t placeOf(std::int64_t particle) const
    {
        std::size_t place = homeOf(particle);
        while (places_[place] != absent && particles_[places_[place]] != particle) {
            place = (place + 1) & (places_.size() - 1);
        }
        return place;
    }

    std::vector<int> places_;
    unsigned shift_;
    std::vector<std::int64_t> particles_;
};

/// Without a branch, which no processor could predict.
template <typename Test>
std::vector<int> hitsWhere(const Event& event, Test test)
{
    std::vector<int> hits(event.particles.size());
    std::size_t count = 0;
    for (int hit = 0; hit < std::ssize(hits); ++hit) {
        hits[count] = hit;
        count += static_cast<std::size_t>(test(hit));
    }
    hits.resize(count);
    return hits;
}

ParticleIndex fastParticles(const Event& event, double ptMin)
{
    const std::vector<int> fast =
        hitsWhere(event, [&](int hit) { return event.pts.empty() || event.pts[hit] >= ptMin; });
    ParticleIndex index(fast.size());
    for (const int hit : fast) {
        if (event.particles[hit] != 0) {
            index.add(event.particles[hit]);
        }
    }
    return index;
}

/// `lengths` is scratch space: a zero for each level, before and after.
bool spansFourLayers(std::vector<int>& levels, const LayerGraph& graph, std::vector<int>& lengths)
{
    std::ranges::sort(levels);
    int longest = 0;
    for (const int level : levels) {
        lengths[level] = 1;
        for (const int inner : graph.innerOf(level)) {
            lengths[level] = std::max(lengths[level], lengths[inner] + 1);
        }
        longest = std::max(longest, lengths[level]);
    }
    for (const int level : levels) {
        lengths[level] = 0;
    }
    return longest >= 4;
}

} // namespace

std::vector<std::int64_t> reconstructableParticles(const Event& event, const LayerGraph& graph,
                                                   double ptMin)
{
    const ParticleIndex fast = fastParticles(event, ptMin);
    const std::vector<int> hits =
        hitsWhere(event, [&](int hit) { return fast.mayHold(event.particles[hit]); });
    // A list of its hits for each particle, by their places in `hits`.
    std::vector<int> heads(fast.particles().size(), endOfList);
    std::vector<int> next(hits.size());
    for (int node = 0; node < std::ssize(hits); ++node) {
        if (const int index = fast.find(event.particles[hits[node]]);
            index != ParticleIndex::absent) {
            next[node] = std::exchange(heads[index], node);
        }
    }
    std::vector<std::int64_t> particles;
    std::vector<int> levels;
    std::vector<int> lengths(graph.size());
    for (std::size_t index = 0; index < heads.size(); ++index) {
        levels.clear();
        for (int node = heads[index]; node != endOfList; node = next[node]) {
            levels.push_back(event.levels[hits[node]]);
        }
        if (levels.size() >= 4 && spansFourLayers(levels, graph, lengths)) {
            particles.push_back(fast.particles()[index]);
        }
    }
    std::ranges::sort(particles);
    return particles;
}

std::int64_t particleOf(const Quadruplet& hits, const Event& event)
{
    const std::int64_t particle = event.particles[hits[0]];
    const auto shares = [&](int hit) { return event.particles[hit] == particle; };
    return std::ranges::all_of(hits, shares) ? particle : 0;
}

std::vector<std::int64_t> missedParticles(const std::vector<std::int64_t>& particles,
                                          const Seeds& seeds, const Event& event)
{
    ParticleIndex found(std::min(seeds.quadruplets.size(), event.size()));
    for (const Quadruplet& hits : seeds.quadruplets) {
        found.add(particleOf(hits, event));
    }
    std::vector<std::int64_t> missed;
    std::ranges::copy_if(particles, std::back_inserter(missed), [&](std::int64_t particle) {
        return found.find(particle) == ParticleIndex::absent;
    });
    return missed;
}

Score scoreOf(const std::vector<std::int64_t>& particles, const Seeds& seeds, const Event& event)
{
    const auto isFake = [&](const Quadruplet& hits) { return particleOf(hits, event) == 0; };
    return {std::ssize(particles),
            std::ssize(particles) - std::ssize(missedParticles(particles, seeds, event)),
            std::ranges::count_if(seeds.quadruplets, isFake)};
}

} // namespace trigon::tracking
