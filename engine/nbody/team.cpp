#include "nbody/team.hpp"

#include "core/memory.hpp"
#include "core/text.hpp"
#include "nbody/migration.hpp"

#include <fmt/format.h>
#include <sys/resource.h>

#include <utility>

namespace trigon::nbody {

Team::Team(Context& context, const ParallelKeys& keys)
    : Team(context.device(), context.sink(), context.ranks(), keys)
{
}

Team::Team(Device device, const Sink& sink, const Ranks& ranks, const ParallelKeys& keys)
    : keys_(keys), sink_(&sink), grid_(ranks), balancer_(grid_),
      executor_(device, alone() ? sink : deaf_), host_(Device::Cpu, deaf_)
{
}

int Team::relayGroups(int meshSide) const
{
    const int size = ranks().size();
    return std::min(size, keys_.relayGroups.value_or((size + meshSide - 1) / meshSide));
}

void Team::distribute(Particles& particles)
{
    lastSeconds_ = std::exchange(seconds_, 0);
    if (alone()) {
        return;
    }
    throwIfCancelled();
    balancer_.rebalance(particles.size(), keys_.balance == Balance::Time ? lastSeconds_ : 0,
                        [&](const std::vector<std::uint32_t>& indices) {
                            std::vector<Point> places;
                            for (const Body& body :
                                 executor_.fetch(particles.bodies, {device(), indices})) {
                                places.push_back(body.position);
                            }
                            return places;
                        });
    migrate(particles, *this);
}

void Team::timed(const std::function<void()>& work)
{
    const Stopwatch clock;
    const double waited = ranks().waitedSeconds();
    work();
    while (!alone() && executor_.isBusy()) {
    }
    seconds_ += clock.seconds() - (ranks().waitedSeconds() - waited);
}

std::int64_t Team::largest(std::int64_t number) const
{
    std::array<std::int64_t, 2> both{number, sink_->cancelled() ? 1 : 0};
    ranks().keepLargest(both);
    if (both[1] != 0) {
        throw Cancelled();
    }
    return both[0];
}

void Team::requireRoom(double bytes, std::string_view what, std::string_view cure) const
{
    // Domains are uneven, and a mesh is held both as patches and as slabs.
    const double share = alone() ? bytes : std::min(bytes, 2 * bytes / ranks().size());
    if (!alone() || !executor_.onGpu()) {
        requireMemory(share, what, cure);
    }
    if (!executor_.onGpu()) {
        return;
    }
    if (const auto limit = static_cast<double>(gpu().memoryBytes); share > limit) {
        throw InputError(fmt::format("{} would need {} of GPU memory, and there are {}. {}", what,
                                     formatBytes(share), formatBytes(limit), cure));
    }
}

void Team::requireCapacity(std::size_t particles, std::string_view what) const
{
    constexpr std::size_t mostAlone = std::size_t{1} << 30U;
    const std::size_t most =
        alone() ? mostAlone : mostAlone / 4; // the balancer may give one 4 shares
    if (particles > most * ranks().size()) {
        throw InputError(fmt::format("{} are more than {} for each process. Use more ranks.", what,
                                     formatCount(static_cast<long long>(most))));
    }
}

std::int64_t Team::peakBytes() const
{
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return largest(1024 * usage.ru_maxrss);
}

std::string Team::summary() const
{
    const Vec3<int> shape = grid_.shape();
    return fmt::format("The ranks own {}×{}×{} domains, balanced by {}.", shape.x, shape.y, shape.z,
                       keys_.balance == Balance::Time ? "time" : "count");
}

} // namespace trigon::nbody
