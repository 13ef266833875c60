#include "nbody/analysis/halos.hpp"

#include "nbody/analysis/friends.hpp"

#include <algorithm>
#include <numeric>

namespace trigon::nbody {
namespace {

constexpr std::int32_t noHalo = -1;

/// The groups that are large enough, by descending count and then by smallest ID.
struct Membership {
    std::vector<std::int32_t> haloOfRow;
    std::vector<std::int64_t> counts;
    std::vector<std::size_t> starts;    ///< of each halo in `members`
    std::vector<std::uint32_t> members; ///< rows, rising within a halo

    [[nodiscard]] std::span<const std::uint32_t> of(std::size_t halo) const
    {
        return std::span(members).subspan(starts[halo], counts[halo]);
    }
};

Membership rankGroups(const std::vector<std::uint32_t>& labels, std::int64_t minMembers)
{
    std::vector<std::uint32_t> sizes(labels.size());
    std::vector<std::uint32_t> kept; // labels, in the order of their first rows
    for (const std::uint32_t label : labels) {
        if (sizes[label]++ == 0) {
            kept.push_back(label);
        }
    }
    std::erase_if(kept, [&](std::uint32_t label) { return sizes[label] < minMembers; });
    std::ranges::stable_sort(kept, std::greater(),
                             [&](std::uint32_t label) { return sizes[label]; });

    Membership membership;
    std::vector<std::int32_t> haloOfLabel(labels.size(), noHalo);
    std::size_t total = 0;
    for (const std::uint32_t label : kept) {
        haloOfLabel[label] = static_cast<std::int32_t>(membership.counts.size());
        membership.counts.push_back(sizes[label]);
        membership.starts.push_back(total);
        total += sizes[label];
    }
    membership.members.resize(total);
    membership.haloOfRow.resize(labels.size());
    std::vector<std::size_t> next = membership.starts;
    for (std::uint32_t row = 0; row < labels.size(); ++row) {
        const std::int32_t halo = haloOfLabel[labels[row]];
        membership.haloOfRow[row] = halo;
        if (halo != noHalo) {
            membership.members[next[halo]++] = row;
        }
    }
    return membership;
}

struct Halo {
    Vec3d position; ///< in ticks, wrapped
    Vec3d velocity;
    double mass = 0; ///< in mean particle masses
};

Halo weigh(std::span<const std::uint32_t> rows, const OrderedParticles& particles,
           double linkingLength)
{
    std::vector<Point> points(rows.size());
    std::ranges::transform(rows, points.begin(),
                           [&](std::uint32_t row) { return particles.bodies[row].position; });
    const std::vector<Vec3d> offsets = unwrapGroup(points, linkingLength);
    Halo sum;
    for (std::size_t i = 0; i < rows.size(); ++i) {
        const double mass = particles.bodies[rows[i]].mass;
        sum.position = sum.position + mass * offsets[i];
        sum.velocity = sum.velocity + mass * converted<double>(particles.velocities[rows[i]]);
        sum.mass += mass;
    }
    const double perMass = sum.mass > 0 ? 1 / sum.mass : 0;
    return {converted<double>(moved(points.front(), perMass * sum.position)),
            perMass * sum.velocity, sum.mass};
}

void addThresholds(Frame& frame, const HaloKeys& keys, const Membership& membership,
                   const std::vector<Halo>& halos, const Box& box)
{
    std::vector<std::int64_t> numbers;
    std::vector<double> fractions;
    for (const std::int64_t threshold : keys.thresholds) {
        numbers.push_back(std::ranges::count_if(
            membership.counts, [threshold](std::int64_t count) { return count >= threshold; }));
        const double mass =
            std::accumulate(halos.begin(), halos.begin() + numbers.back(), 0.0,
                            [](double sum, const Halo& halo) { return sum + halo.mass; });
        fractions.push_back(mass / static_cast<double>(box.particles));
    }
    frame.put("thresholds", Array(keys.thresholds));
    frame.put("number_above", Array(numbers));
    frame.put("fraction_above", Array(fractions));
}

} // namespace

Frame findHalos(const HaloKeys& keys, const Particles& particles, const OrderedParticles& ordered,
                const Box& box, Executor& executor)
{
    const double length = keys.linkingLength * box.spacing() / box.tick();
    Membership membership = rankGroups(labelFriends(particles, length, executor), keys.minMembers);
    std::vector<Halo> halos(membership.counts.size());
    executor.forRanges(halos.size(), 16, [&](std::size_t first, std::size_t last) {
        for (std::size_t halo = first; halo < last; ++halo) {
            halos[halo] = weigh(membership.of(halo), ordered, length);
        }
    });

    Frame frame;
    const auto column = [&](const std::string& name, const char* units, auto value) {
        std::vector<double> values(halos.size());
        std::ranges::transform(halos, values.begin(), value);
        frame.put(name, Array(std::move(values), units));
    };
    for (int axis = 0; axis < 3; ++axis) {
        const std::string name(1, "xyz"[axis]);
        column(name, "Mpc/h", [&](const Halo& halo) { return halo.position[axis] * box.tick(); });
        column('v' + name, "km/s", [&](const Halo& halo) { return halo.velocity[axis]; });
    }
    column("mass", "Msun/h", [&](const Halo& halo) { return halo.mass * box.meanMass; });
    addThresholds(frame, keys, membership, halos, box);
    frame.put("count", Array(std::move(membership.counts)));
    frame.put("member_of", Array(std::move(membership.haloOfRow)));
    frame.attributes.set("box", box.side);
    return frame;
}

} // namespace trigon::nbody
