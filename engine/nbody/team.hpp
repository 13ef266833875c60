#pragma once

#include "nbody/compute/executor.hpp"
#include "nbody/keys.hpp"
#include "parallel/balancer.hpp"

#include <string_view>

namespace trigon::nbody {

struct Particles;

/// The ranks that share a job, as one of them sees them: each owns the particles in one domain. The
/// solver is written for a team, and a process on its own is a team of one.
///
/// Whatever takes a team is called by all ranks together. Several ranks throw `Cancelled` only
/// together, so that they can still save a checkpoint.
class Team {
public:
    explicit Team(Context& context, const ParallelKeys& keys = {});
    /// A process on its own.
    Team(Device device, const Sink& sink) : Team(device, sink, Ranks(), {}) {}

    [[nodiscard]] const parallel::ProcessGrid& grid() const { return grid_; }
    [[nodiscard]] const parallel::Group& ranks() const { return grid_.all(); }
    [[nodiscard]] bool alone() const { return ranks().alone(); }

    /// For this rank's particles.
    [[nodiscard]] Executor& executor() { return executor_; }
    [[nodiscard]] Device device() const { return executor_.device(); }
    /// For its slab of a mesh, which among several ranks is in host memory.
    [[nodiscard]] const Executor& slabExecutor() const { return alone() ? executor_ : host_; }
    [[nodiscard]] int relayGroups(int meshSide) const;

    [[nodiscard]] const parallel::Multisection& domains() const { return balancer_.domains(); }
    [[nodiscard]] parallel::Domain domain() const { return domains().domainOf(ranks().rank()); }
    /// Moves the domains' walls, and then each particle to the rank that owns its place.
    void distribute(Particles& particles);

    /// Runs `work`, whose time without its waits for other ranks is what `distribute` evens out.
    void timed(const std::function<void()>& work);
    /// The time so spent between the last two calls of `distribute`.
    [[nodiscard]] double lastSeconds() const { return lastSeconds_; }

    /// Over all ranks. It may throw `Cancelled`, at no further cost.
    [[nodiscard]] std::int64_t largest(std::int64_t number) const;
    void throwIfCancelled() const { static_cast<void>(largest(0)); }

    /// Refuses what needs `bytes` in one process if this rank's share of it would not fit the
    /// device's memory; see `requireMemory`.
    void requireRoom(double bytes, std::string_view what, std::string_view cure) const;
    /// Refuses more particles than the ranks can index.
    void requireCapacity(std::size_t particles, std::string_view what) const;

    /// The most host memory that any rank has used so far.
    [[nodiscard]] std::int64_t peakBytes() const;
    /// A line for the log.
    [[nodiscard]] std::string summary() const;

private:
    Team(Device device, const Sink& sink, const Ranks& ranks, const ParallelKeys& keys);

    ParallelKeys keys_;
    const Sink* sink_;
    Sink deaf_;
    parallel::ProcessGrid grid_;
    parallel::Balancer balancer_;
    Executor executor_;
    Executor host_;
    double seconds_ = 0;
    double lastSeconds_ = 0;
};

} // namespace trigon::nbody
