#include "nbody/outputs.hpp"

#include "nbody/analysis/halos.hpp"

#include <algorithm>

namespace trigon::nbody {
namespace {

/// `vectorOf(row)` for each row, as an n × 3 array.
template <typename T, typename VectorOf>
Array vectors(std::size_t rows, const char* units, VectorOf vectorOf)
{
    std::vector<T> values;
    values.reserve(3 * rows);
    for (std::uint32_t row = 0; row < rows; ++row) {
        const Vec3<T> vector = converted<T>(vectorOf(row));
        values.insert(values.end(), {vector.x, vector.y, vector.z});
    }
    return {std::move(values), {rows, 3}, units};
}

Frame particleArrays(const OrderedParticles& ordered, const Universe& universe)
{
    const std::size_t rows = ordered.bodies.size();
    const double tick = universe.box.tick();
    Frame frame;
    frame.put("id", Array(universe.ids()));
    frame.put("position", vectors<double>(rows, "Mpc/h", [&](std::uint32_t row) {
                  return tick * converted<double>(ordered.bodies[row].position);
              }));
    frame.put("velocity", vectors<float>(rows, "km/s", [&](std::uint32_t row) {
                  return ordered.velocities[row];
              }));
    return frame;
}

Array displacements(const OrderedParticles& ordered, const Universe& universe)
{
    return vectors<float>(ordered.bodies.size(), "Mpc/h", [&](std::uint32_t row) {
        return universe.box.tick() * separation<double>(latticePoint(row, *universe.latticeSide),
                                                        ordered.bodies[row].position);
    });
}

void saveSnapshot(const std::filesystem::path& file, double a, const Frame& arrays,
                  const OrderedParticles& ordered, const Universe& universe)
{
    const bool equalMasses = std::ranges::all_of(
        ordered.bodies, [&](const Body& body) { return body.mass == ordered.bodies.front().mass; });
    std::vector<double> masses(equalMasses ? 1 : ordered.bodies.size());
    for (std::size_t row = 0; row < masses.size(); ++row) {
        masses[row] = universe.box.meanMass * ordered.bodies[row].mass;
    }
    const Cosmology& cosmology = universe.cosmology;
    io::writeSnapshot(file,
                      {universe.box.particles, universe.box.side, a, cosmology.omegaMatter,
                       cosmology.omegaBaryon, cosmology.hubble},
                      {arrays.at("id").values<std::uint64_t>(),
                       arrays.at("position").values<double>(),
                       arrays.at("velocity").values<float>(), masses});
}

} // namespace

Frame makeOutput(const SimulationJob& job, std::size_t index, const Universe& universe,
                 Executor& executor, Context& context)
{
    const double a = 1 / (1 + job.output.redshifts[index]);
    const Particles& particles = universe.particles;
    Frame frame;
    frame.attributes.set("redshift", job.output.redshifts[index]);
    if (job.power) {
        frame.merge(measurePower(*job.power, particles.bodies, universe.box, executor,
                                 universe.linearTheory(a)),
                    "power");
    }
    const bool savesSnapshot = job.output.snapshots && !context.resultPath().empty();
    if (!job.halos && !job.output.particles && !savesSnapshot) {
        return frame;
    }
    const OrderedParticles ordered(particles, a, executor);
    if (job.halos) {
        frame.merge(findHalos(*job.halos, particles, ordered, universe.box, executor), "halos");
    }
    if (!job.output.particles && !savesSnapshot) {
        return frame;
    }
    Frame arrays = particleArrays(ordered, universe);
    if (savesSnapshot) {
        context.fileIo([&] {
            saveSnapshot(snapshotPath(context.resultPath(), index), a, arrays, ordered, universe);
        });
    }
    if (job.output.particles) {
        if (universe.latticeSide) {
            arrays.put("displacement", displacements(ordered, universe));
        }
        frame.merge(arrays, "particles");
    }
    return frame;
}

Frame describeOutputs(const SimulationJob& job, const Universe& universe)
{
    std::vector<double> growth;
    std::vector<double> growthRate;
    std::vector<double> hubble;
    for (const double redshift : job.output.redshifts) {
        const double a = 1 / (1 + redshift);
        const Growth factors = universe.background.growth(a);
        growth.push_back(factors.first);
        growthRate.push_back(factors.firstRate / factors.first);
        hubble.push_back(universe.background.expansionRate(a));
    }
    Frame frame;
    frame.put("outputs/redshift", Array(job.output.redshifts));
    frame.put("linear/growth", Array(growth));
    frame.put("linear/growth_rate", Array(growthRate));
    frame.put("linear/hubble", Array(hubble));
    if (universe.linearPower) {
        frame.put("linear/sigma8", Array::scalar(universe.linearPower->sigma8()));
    }
    return frame;
}

} // namespace trigon::nbody
