#include "nbody/migration.hpp"

#include "nbody/particle_steps.hpp"
#include "parallel/shuffle.hpp"

namespace trigon::nbody {
namespace {

struct Traveller {
    Body body;
    Row row = 0;
    Vec3f momentum;
    std::uint8_t rung = 0;
};

/// Calls `visit` with each buffer, and the member that holds its values on the way.
template <typename Visit>
void forColumns(Particles& particles, Visit visit)
{
    visit(particles.bodies, &Traveller::body);
    visit(particles.rows, &Traveller::row);
    visit(particles.momenta, &Traveller::momentum);
    visit(particles.rungs, &Traveller::rung);
}

} // namespace

void migrate(Particles& particles, Team& team)
{
    Executor& executor = team.executor();
    const std::size_t count = particles.size();
    Buffer<std::uint32_t> indices(team.device());
    executor.select(count, step::InDomain{particles.bodies.data(), team.domain(), false}, indices);
    std::vector<Traveller> travellers(indices.size());
    forColumns(particles, [&]<typename T>(Buffer<T>& column, T Traveller::* member) {
        if (column.size() != count) { // not in use here, but perhaps on other ranks
            column.resize(count);
            column.zero();
        }
        const std::vector<T> values = executor.fetch(column, indices);
        for (std::size_t i = 0; i < values.size(); ++i) {
            travellers[i].*member = values[i];
        }
    });

    travellers = parallel::shuffle(team.grid(), std::move(travellers), [&](const Traveller& one) {
        return team.domains().ownerOf(one.body.position);
    });

    executor.select(count, step::InDomain{particles.bodies.data(), team.domain(), true}, indices);
    forColumns(particles, [&]<typename T>(Buffer<T>& column, T Traveller::* member) {
        std::vector<T> arrivals(travellers.size());
        std::ranges::transform(travellers, arrivals.begin(), member);
        Buffer<T> joined(team.device(), indices.size() + arrivals.size());
        executor.forEach(indices.size(),
                         step::Gather<T>{column.data(), indices.data(), joined.data()});
        joined.overwrite(indices.size(), arrivals);
        column = std::move(joined);
    });
}

} // namespace trigon::nbody
