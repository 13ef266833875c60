#include "nbody/particles.hpp"

#include "core/memory.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace trigon::nbody {
namespace {

/// A snapshot in host memory, in the order of its files.
struct FileContent {
    io::SnapshotHeader header;
    double meanMass = 0;
    std::vector<Body> bodies;
    std::vector<Vec3f> momenta;
    std::vector<std::uint64_t> ids;
    int idBits = 1; ///< that the largest ID needs
};

/// Reads a column in blocks, and hands each value with its row to `take`.
template <typename T, typename Take>
void readColumn(const io::SnapshotReader& reader,
                void (io::SnapshotReader::*read)(std::size_t, std::span<T>) const, Sink& sink,
                Take take)
{
    constexpr std::size_t blockRows = 1U << 20U;
    const std::size_t count = reader.header().count;
    std::vector<T> block;
    for (std::size_t first = 0; first < count; first += blockRows) {
        sink.throwIfCancelled();
        block.resize(std::min(blockRows, count - first));
        (reader.*read)(first, block);
        for (std::size_t i = 0; i < block.size(); ++i) {
            take(first + i, block[i]);
        }
    }
}

FileContent readFiles(const io::SnapshotReader& reader, Velocities velocities, Sink& sink)
{
    using io::SnapshotReader;
    FileContent content{reader.header()};
    const std::size_t count = content.header.count;
    content.bodies.resize(count);
    content.ids.resize(count);

    long double totalMass = 0;
    readColumn(reader, &SnapshotReader::readMasses, sink,
               [&](std::size_t /*row*/, double mass) { totalMass += mass; });
    content.meanMass = static_cast<double>(totalMass / count);
    if (content.meanMass <= 0) {
        throw InputError(fmt::format("{}: all masses are 0.", reader.files().front().string()));
    }
    readColumn(reader, &SnapshotReader::readMasses, sink, [&](std::size_t row, double mass) {
        content.bodies[row].mass = static_cast<float>(mass / content.meanMass);
    });
    readColumn(reader, &SnapshotReader::readPositions, sink, [&](std::size_t row, Vec3d position) {
        content.bodies[row].position = moved({}, (ticksPerBox / content.header.box) * position);
    });
    readColumn(reader, &SnapshotReader::readIds, sink, [&](std::size_t row, std::uint64_t id) {
        content.ids[row] = id;
        content.idBits = std::max(content.idBits, std::bit_width(id));
    });
    if (velocities == Velocities::Read) {
        content.momenta.resize(count);
        readColumn(reader, &SnapshotReader::readVelocities, sink, [&](std::size_t row, Vec3d v) {
            content.momenta[row] = converted<float>(content.header.scaleFactor * v);
        });
    }
    return content;
}

void requireRoomFor(const io::SnapshotReader& reader, const Executor& executor)
{
    constexpr double bytesPerParticle = 100;
    const std::size_t count = reader.header().count;
    const std::string what =
        fmt::format("The {} particles of {}", count, reader.files().front().filename().string());
    const double bytes = bytesPerParticle * static_cast<double>(count);
    requireMemory(bytes, what, "Use a larger machine.");
    executor.requireRoom(bytes, what, "Use the CPU.");
    if (count > mostParticles) {
        throw InputError(fmt::format("{} are more than the {} that one process can hold.", what,
                                     formatCount(mostParticles)));
    }
}

} // namespace

void Particles::assign(const Particles& other)
{
    bodies.assign(other.bodies);
    momenta.assign(other.momenta);
    rows.assign(other.rows);
}

LoadedSnapshot loadSnapshot(const std::filesystem::path& file, std::optional<io::LengthUnit> unit,
                            Velocities velocities, Executor& executor, Context& context)
{
    context.sink().phase("Reading " + file.filename().string());
    FileContent content = context.fileIo([&] {
        const io::SnapshotReader reader(file, unit);
        requireRoomFor(reader, executor);
        for (const std::filesystem::path& part : reader.files()) {
            context.noteInput(part);
        }
        return readFiles(reader, velocities, context.sink());
    });
    const Device device = executor.device();
    const std::size_t count = content.header.count;
    LoadedSnapshot snapshot{content.header,
                            {content.header.box, count, content.meanMass},
                            Particles(device),
                            {device, content.ids}};
    snapshot.particles.bodies.upload(content.bodies);
    snapshot.particles.momenta.upload(content.momenta);

    Buffer<std::uint32_t> byId(device, count);
    executor.forEach(count, step::Enumerate{byId.data()});
    executor.sortPairs(snapshot.ids, byId, content.idBits);
    snapshot.particles.rows = executor.inverted(byId);
    return snapshot;
}

OrderedParticles::OrderedParticles(const Particles& particles, double scaleFactor,
                                   const Executor& executor)
{
    const Buffer<std::uint32_t> byId = executor.inverted(particles.rows);
    bodies = executor.fetch(particles.bodies, byId);
    velocities = executor.fetch(particles.momenta, byId);
    for (Vec3f& velocity : velocities) {
        velocity = converted<float>((1 / scaleFactor) * converted<double>(velocity));
    }
}

} // namespace trigon::nbody
