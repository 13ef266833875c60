#pragma once

#include "core/sink.hpp"
#include "tracking/decisions.hpp"
#include "tracking/event.hpp"

#include <memory>

namespace trigon::tracking {

/// Hits by their place in the `Event`, inner first.
using Doublet = std::array<int, 2>;
using Link = std::array<int, 3>;
using Quadruplet = std::array<int, 4>;

/// What one event gives. The lists are in no particular order.
struct Seeds {
    std::int64_t doubletCount = 0;
    std::int64_t linkCount = 0;
    std::vector<Doublet> doublets; ///< only if the task asks for them
    std::vector<Quadruplet> quadruplets;
};

struct SeedingTask {
    LayerGraph graph;
    Limits limits;
    bool listsDoublets = false;
    const Sink* sink = nullptr; ///< for cancellation
};

/// One worker: a thread or a CUDA stream, with an arena that it reuses from event to event.
class Seeder {
public:
    Seeder() = default;
    Seeder(const Seeder&) = delete;
    Seeder& operator=(const Seeder&) = delete;
    virtual ~Seeder() = default;

    /// A GPU goes on with the events after this returns. They must last until `finish`.
    virtual void start(std::span<const Event> events) = 0;
    virtual std::vector<Seeds> finish() = 0;
    [[nodiscard]] virtual std::size_t arenaBytes() const = 0;
};

/// The task must outlive the seeder.
std::unique_ptr<Seeder> makeGpuSeeder(const SeedingTask& task);

/// Refuses an event with more cells, links or quadruplets than can be numbered or stored.
void requireRoom(double items, double bytesEach, std::string_view noun);

} // namespace trigon::tracking
