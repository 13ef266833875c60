#include "nbody/particles.hpp"

#include "core/memory.hpp"
#include "parallel/shuffle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace trigon::nbody {
namespace {

/// A block of a snapshot's rows in host memory, in the order of its files.
struct FileContent {
    io::SnapshotHeader header;
    double meanMass = 0;
    std::vector<Body> bodies;
    std::vector<Vec3f> momenta;
    std::vector<std::uint64_t> ids;
    int idBits = 1; ///< that the largest ID needs
};

/// Reads part of a column in pieces, and hands each value with its index in that part to `take`.
template <typename T, typename Take>
void readColumn(const io::SnapshotReader& reader,
                void (io::SnapshotReader::*read)(std::size_t, std::span<T>) const, RowRange rows,
                Sink& sink, Take take)
{
    constexpr std::size_t pieceRows = 1U << 20U;
    std::vector<T> piece;
    for (std::size_t first = 0; first < rows.size; first += pieceRows) {
        sink.throwIfCancelled();
        piece.resize(std::min(pieceRows, rows.size - first));
        (reader.*read)(rows.first + first, piece);
        for (std::size_t i = 0; i < piece.size(); ++i) {
            take(first + i, piece[i]);
        }
    }
}

FileContent readFiles(const io::SnapshotReader& reader, Velocities velocities, const Team& team,
                      Sink& sink)
{
    using io::SnapshotReader;
    FileContent content{reader.header()};
    const std::size_t count = content.header.count;
    const RowRange rows(count, team);
    content.bodies.resize(rows.size);
    content.ids.resize(rows.size);

    long double totalMass = 0;
    readColumn(reader, &SnapshotReader::readMasses, rows, sink,
               [&](std::size_t /*row*/, double mass) { totalMass += mass; });
    content.meanMass = team.ranks().total(static_cast<double>(totalMass / count));
    if (content.meanMass <= 0) {
        throw InputError(fmt::format("{}: all masses are 0.", reader.files().front().string()));
    }
    readColumn(reader, &SnapshotReader::readMasses, rows, sink, [&](std::size_t row, double mass) {
        content.bodies[row].mass = static_cast<float>(mass / content.meanMass);
    });
    readColumn(
        reader, &SnapshotReader::readPositions, rows, sink, [&](std::size_t row, Vec3d position) {
            content.bodies[row].position = moved({}, (ticksPerBox / content.header.box) * position);
        });
    readColumn(reader, &SnapshotReader::readIds, rows, sink,
               [&](std::size_t row, std::uint64_t id) {
                   content.ids[row] = id;
                   content.idBits = std::max(content.idBits, std::bit_width(id));
               });
    if (velocities == Velocities::Read) {
        content.momenta.resize(rows.size);
        readColumn(reader, &SnapshotReader::readVelocities, rows, sink,
                   [&](std::size_t row, Vec3d v) {
                       content.momenta[row] = converted<float>(content.header.scaleFactor * v);
                   });
    }
    return content;
}

void requireRoomFor(const io::SnapshotReader& reader, const Team& team)
{
    constexpr double bytesPerParticle = 100;
    const std::size_t count = reader.header().count;
    const std::string what =
        fmt::format("The {} particles of {}", count, reader.files().front().filename().string());
    const double bytes = bytesPerParticle * static_cast<double>(count);
    requireMemory(bytes / team.ranks().size(), what, "Use a larger machine.");
    team.requireRoom(bytes, what,
                     team.device() == Device::Cuda ? "Use the CPU." : "Use more machines.");
    team.requireCapacity(count, what);
}

/// Sorts the IDs, and gives each particle its row.
void numberOnDevice(LoadedSnapshot& snapshot, const FileContent& content, Executor& executor)
{
    snapshot.ids.upload(content.ids);
    Buffer<std::uint32_t> byId(executor.device(), content.ids.size());
    executor.forEach(byId.size(), step::Enumerate{byId.data()});
    executor.sortPairs(snapshot.ids, byId, content.idBits);
    snapshot.particles.rows = executor.inverted<Row>(byId);
}

void numberAcrossRanks(LoadedSnapshot& snapshot, const FileContent& content, const Team& team)
{
    const std::size_t count = content.header.count;
    std::vector<parallel::InRow<std::uint64_t>> ids; // at their rows in the files
    ids.reserve(content.ids.size());
    for (const Row first = RowRange(count, team).first; const std::uint64_t id : content.ids) {
        ids.push_back({first + ids.size(), id});
    }
    ids = parallel::sortAcross(team.grid(), std::move(ids),
                               [](const auto& id) { return parallel::SortKey{id.value, id.row}; });
    std::vector<parallel::InRow<Row>> rows(ids.size());
    const Row first = team.ranks().totalBefore(ids.size());
    for (std::size_t i = 0; i < ids.size(); ++i) {
        rows[i] = {ids[i].row, first + i};
        ids[i].row = first + i;
    }
    snapshot.particles.rows.upload(parallel::placeRows(team.grid(), count, std::move(rows)));
    snapshot.ids.upload(parallel::placeRows(team.grid(), count, std::move(ids)));
}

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

LoadedSnapshot loadSnapshot(const std::filesystem::path& file, std::optional<io::LengthUnit> unit,
                            Velocities velocities, Team& team, Context& context)
{
    context.sink().phase("Reading " + file.filename().string());
    const FileContent content = context.fileIo([&] {
        const io::SnapshotReader reader(file, unit);
        requireRoomFor(reader, team);
        for (const std::filesystem::path& part : reader.files()) {
            context.noteInput(part);
        }
        return readFiles(reader, velocities, team, context.sink());
    });
    LoadedSnapshot snapshot{content.header,
                            {content.header.box, content.header.count, content.meanMass},
                            Particles(team.device()),
                            Buffer<std::uint64_t>(team.device())};
    snapshot.particles.bodies.upload(content.bodies);
    snapshot.particles.momenta.upload(content.momenta);
    if (team.alone()) {
        numberOnDevice(snapshot, content, team.executor());
    } else {
        numberAcrossRanks(snapshot, content, team);
    }
    return snapshot;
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
