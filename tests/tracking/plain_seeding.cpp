#include "tracking/plain_seeding.hpp"

#include <set>

namespace trigon::test {
namespace {

using namespace tracking;
using Chains = std::vector<std::vector<std::int64_t>>;

Chains doubletsAmong(const std::vector<std::int64_t>& rows, const HitTable& hits,
                     const SeedingJob& job)
{
    Chains doublets;
    for (const std::int64_t a : rows) {
        for (const std::int64_t b : rows) {
            const LayerPair pair{static_cast<int>(hits.layers[a]),
                                 static_cast<int>(hits.layers[b])};
            if (std::ranges::count(job.layerPairs, pair) > 0 &&
                judgeDoublet(hitAt(hits.positions[a]), hitAt(hits.positions[b]), job.limits()) ==
                    Verdict::Accepted) {
                doublets.push_back({a, b});
            }
        }
    }
    return doublets;
}

/// Each chain, continued by each doublet that links to its end.
Chains extended(const Chains& chains, const Chains& doublets, const HitTable& hits,
                const SeedingJob& job)
{
    Chains longer;
    for (const auto& chain : chains) {
        const std::int64_t a = chain[chain.size() - 2];
        const auto start = [](const auto& doublet) { return doublet[0]; };
        for (const auto& next : std::ranges::equal_range(doublets, chain.back(), {}, start)) {
            if (judgeLink(hitAt(hits.positions[a]), hitAt(hits.positions[next[0]]),
                          hitAt(hits.positions[next[1]]), hits.layers[a] == 0,
                          job.limits()) == Verdict::Accepted) {
                longer.emplace_back(chain).push_back(next[1]);
            }
        }
    }
    return longer;
}

bool coversChain(const std::set<std::int64_t>& layers, const std::vector<LayerPair>& pairs)
{
    std::set<std::int64_t> ends = layers;
    for (int step = 0; step < 3; ++step) {
        const std::set<std::int64_t> before = std::exchange(ends, {});
        for (const auto& [inner, outer] : pairs) {
            if (before.contains(inner) && layers.contains(outer)) {
                ends.insert(outer);
            }
        }
    }
    return !ends.empty();
}

/// Reconstructable, found and fake.
std::array<std::int64_t, 3> truthOf(const std::vector<std::int64_t>& rows, const Chains& seeds,
                                    const HitTable& hits, const SeedingJob& job)
{
    std::map<std::int64_t, std::set<std::int64_t>> layersOf;
    std::set<std::int64_t> fast;
    for (const std::int64_t row : rows) {
        layersOf[hits.particles[row]].insert(hits.layers[row]);
        if (hits.particles[row] != 0 && hits.pts[row] >= job.truthPtMin) {
            fast.insert(hits.particles[row]);
        }
    }
    std::erase_if(fast, [&](auto id) { return !coversChain(layersOf[id], job.layerPairs); });
    std::set<std::int64_t> found;
    std::int64_t fakes = 0;
    for (const auto& seed : seeds) {
        const std::set owners{hits.particles[seed[0]], hits.particles[seed[1]],
                              hits.particles[seed[2]], hits.particles[seed[3]]};
        if (owners.size() > 1 || owners.contains(0)) {
            ++fakes;
        } else if (fast.contains(*owners.begin())) {
            found.insert(*owners.begin());
        }
    }
    return {std::ssize(fast), std::ssize(found), fakes};
}

} // namespace

Frame plainSeeding(const HitTable& hits, const SeedingJob& job)
{
    std::map<std::int64_t, std::vector<std::int64_t>> rowsOf;
    for (std::int64_t row = 0; row < std::ssize(hits.positions); ++row) {
        std::vector<std::int64_t>& rows = rowsOf[hits.events[row]];
        const auto names = [&](LayerPair pair) {
            return std::ranges::count(pair, hits.layers[row]);
        };
        if (std::ranges::any_of(job.layerPairs, names)) {
            rows.push_back(row);
        }
    }
    std::map<std::string, std::vector<std::int64_t>> datasets{
        {"n_reconstructable", {0}}, {"n_found", {0}}, {"n_fake", {0}}};
    const auto list = [&](const std::string& name, const Chains& chains) {
        datasets["n_" + name].push_back(std::ssize(chains));
        std::ranges::copy(chains | std::views::join, std::back_inserter(datasets[name]));
    };
    for (const auto& [event, rows] : rowsOf) {
        const Chains doublets = doubletsAmong(rows, hits, job);
        const Chains links = extended(doublets, doublets, hits, job);
        const Chains seeds = extended(links, doublets, hits, job);
        datasets["events"].push_back(event);
        datasets["n_hits"].push_back(std::ssize(rows));
        datasets["n_links"].push_back(std::ssize(links));
        list("doublets", doublets);
        list("quadruplets", seeds);
        const auto [sought, found, fakes] = truthOf(rows, seeds, hits, job);
        datasets["n_reconstructable"][0] += sought;
        datasets["n_found"][0] += found;
        datasets["n_fake"][0] += fakes;
    }
    Frame frame;
    for (auto& [name, values] : datasets) {
        frame.put(name, Array(std::move(values)));
    }
    return frame;
}

} // namespace trigon::test
