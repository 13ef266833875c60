#include "nbody/particles.hpp"

#include "parallel/shuffle.hpp"

#include <algorithm>

namespace trigon::nbody {
namespace {

/// The rank's block of a column, by rows.
template <typename T>
std::vector<T> sentToRows(const Buffer<T>& column, const std::vector<Row>& rows, const Box& box,
                          const Team& team)
{
    std::vector<parallel::InRow<T>> entries(rows.size());
    std::ranges::transform(rows, column.download(), entries.begin(),
                           [](Row row, T value) { return parallel::InRow<T>{row, value}; });
    return parallel::placeRows(team.grid(), box.particles, std::move(entries));
}

} // namespace

void Particles::assign(const Particles& other)
{
    bodies.assign(other.bodies);
    momenta.assign(other.momenta);
    rows.assign(other.rows);
}

RowRange::RowRange(std::size_t particles, const Team& team)
    : first(parallel::Blocks(particles, team.ranks().size()).first(team.ranks().rank())),
      size(parallel::Blocks(particles, team.ranks().size()).size(team.ranks().rank()))
{
}

OrderedParticles::OrderedParticles(const Particles& particles, const Box& box, double scaleFactor,
                                   Team& team)
    : rows(box.particles, team)
{
    if (team.alone()) {
        const auto byId = team.executor().inverted<std::uint32_t>(particles.rows);
        bodies = team.executor().fetch(particles.bodies, byId);
        velocities = team.executor().fetch(particles.momenta, byId);
    } else {
        const std::vector<Row> owned = particles.rows.download();
        bodies = sentToRows(particles.bodies, owned, box, team);
        velocities = sentToRows(particles.momenta, owned, box, team);
    }
    for (Vec3f& velocity : velocities) {
        velocity = peculiarVelocity(velocity, scaleFactor);
    }
}

} // namespace trigon::nbody
