#pragma once

#include "core/frame.hpp"
#include "tracking/job.hpp"

#include <QString>

namespace trigon::app::tracks {

/// The surface that a layer's hits suggest: a line in r-z, turned about the beam.
struct LayerShape {
    int layer = 0;
    std::array<double, 2> r{};
    std::array<double, 2> z{};
};

/// One event at every stage: the answer to `tracking::eventQuestion`. Hits are places in `hits`.
struct SeededEvent {
    /// Empty.
    SeededEvent() = default;
    SeededEvent(const Frame& answer, tracking::SeedingJob seeding);

    [[nodiscard]] int size() const { return static_cast<int>(hits.size()); }
    [[nodiscard]] bool hasTruth() const { return !particles.empty(); }
    /// False without truth.
    [[nodiscard]] bool isFake(std::span<const int> chain) const;
    [[nodiscard]] bool isPair(int innerHit, int outerHit) const;
    /// The transverse momentum of the circle through the first, second and last hit.
    [[nodiscard]] double momentumOf(std::span<const int> chain) const;
    /// "noise", "particle 17, 1.2 GeV"; empty without truth.
    [[nodiscard]] QString originOf(int hit) const;

    tracking::SeedingJob job;
    std::int64_t count = 0; ///< of the job's events
    std::int64_t id = 0;
    std::vector<tracking::Hit> hits;
    std::vector<int> layers;
    std::vector<std::int64_t> numbers;
    std::vector<std::int64_t> particles;
    std::vector<double> pts;
    std::vector<std::int64_t> missed;
    std::vector<std::array<int, 2>> doublets;
    std::vector<std::array<int, 3>> links;
    std::vector<std::array<int, 4>> seeds;
    std::array<std::int64_t, 3> chainCounts{}; ///< of those three, whose lists may be samples
    std::vector<LayerShape> shapes;            ///< of the layers that are barrels or discs
    /// A little beyond all hits, and round, so that they hold still from event to event.
    double radius = 1;
    double halfLength = 1;
};

} // namespace trigon::app::tracks
