#include "nbody/outputs.hpp"

#include "io/frame_file.hpp"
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
    frame.put("id", Array(universe.ids(ordered.rows)));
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
        return universe.box.tick() *
               separation<double>(latticePoint(ordered.rows.first + row, *universe.latticeSide),
                                  ordered.bodies[row].position);
    });
}

/// The leader writes the ranks' rows in turn.
void saveSnapshot(const std::filesystem::path& file, double a, Frame arrays,
                  const OrderedParticles& ordered, const Universe& universe, const Team& team)
{
    const double meanMass = universe.box.meanMass;
    const bool massesDiffer = team.ranks().any(
        std::ranges::any_of(ordered.bodies, [](const Body& body) { return body.mass != 1; }));
    if (massesDiffer) {
        std::vector<double> masses(ordered.bodies.size());
        std::ranges::transform(ordered.bodies, masses.begin(),
                               [&](const Body& body) { return meanMass * body.mass; });
        arrays.put("mass", Array(std::move(masses)));
    }
    std::optional<io::SnapshotWriter> writer;
    if (const Cosmology& cosmology = universe.cosmology; team.ranks().leads()) {
        writer.emplace(file,
                       io::SnapshotHeader{universe.box.particles, universe.box.side, a,
                                          cosmology.omegaMatter, cosmology.omegaBaryon,
                                          cosmology.hubble},
                       massesDiffer ? 0 : meanMass);
    }
    parallel::streamRows(team.ranks(), arrays, [&](const RowBlock& block) {
        const auto column = [&]<typename T>(const char* name, T /*type*/) {
            return block.name == name ? block.rows.values<T>() : std::span<const T>();
        };
        writer->write(block.first, {column("id", std::uint64_t{}), column("position", 0.0),
                                    column("velocity", 0.0F), column("mass", 0.0)});
    });
    if (writer) {
        writer->commit();
    }
}

void saveCatalog(const std::filesystem::path& file, parallel::SplitFrame halos, const Team& team)
{
    halos.rows.arrays.erase("member_of");
    std::optional<io::FrameFileWriter> writer;
    if (team.ranks().leads()) {
        writer.emplace(file);
    }
    parallel::streamRows(team.ranks(), halos.rows, [&](const RowBlock& block) {
        writer->writeRows("halos/" + block.name, block.rows, block.first, block.total);
    });
    if (writer) {
        Frame rest;
        rest.merge(halos.whole, "halos");
        writer->write(rest);
        writer->commit();
    }
}

} // namespace

parallel::SplitFrame makeOutput(const SimulationJob& job, std::size_t index,
                                const Universe& universe, Team& team, Context& context)
{
    const double a = 1 / (1 + job.output.redshifts[index]);
    const Particles& particles = universe.particles;
    parallel::SplitFrame output;
    output.whole.attributes.set("redshift", job.output.redshifts[index]);
    if (job.power) {
        output.whole.merge(measurePower(*job.power, particles.bodies, universe.box, team,
                                        universe.linearTheory(a)),
                           "power");
    }
    const bool savesFiles = team.ranks().any(!context.resultPath().empty());
    if (job.halos) {
        const parallel::SplitFrame halos = findHalos(*job.halos, particles, universe.box, a, team);
        output.merge(halos, "halos");
        if (savesFiles) {
            context.fileIo(
                [&] { saveCatalog(halosPath(context.resultPath(), index), halos, team); });
        }
    }
    const bool savesSnapshot = job.output.snapshots && savesFiles;
    if (!job.output.particles && !savesSnapshot) {
        return output;
    }
    const OrderedParticles ordered(particles, universe.box, a, team);
    Frame arrays = particleArrays(ordered, universe);
    if (savesSnapshot) {
        context.fileIo([&] {
            saveSnapshot(snapshotPath(context.resultPath(), index), a, arrays, ordered, universe,
                         team);
        });
    }
    if (job.output.particles) {
        if (universe.latticeSide) {
            arrays.put("displacement", displacements(ordered, universe));
        }
        output.rows.merge(arrays, "particles");
    }
    return output;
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
