#include "nbody/snapshot_input.hpp"

#include "core/huge_pages.hpp"
#include "core/memory.hpp"
#include "parallel/shuffle.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>

namespace trigon::nbody {
namespace {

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

SnapshotContent readFiles(const io::SnapshotReader& reader, Velocities velocities, const Team& team,
                          Sink& sink)
{
    using io::SnapshotReader;
    SnapshotContent content{reader.header()};
    const std::size_t count = content.header.count;
    const RowRange rows(count, team);
    reserveInHugePages(content.bodies, rows.size);
    reserveInHugePages(content.ids, rows.size);
    content.bodies.resize(rows.size);
    content.ids.resize(rows.size);

    long double totalMass = 0;
    readColumn(reader, &SnapshotReader::readMasses, rows, sink,
               [&](std::size_t /*row*/, double mass) { totalMass += mass; });
    const double meanMass = team.ranks().total(static_cast<double>(totalMass / count));
    if (meanMass <= 0) {
        throw InputError(fmt::format("{}: all masses are 0.", reader.files().front().string()));
    }
    content.box = {content.header.box, count, meanMass};
    readColumn(reader, &SnapshotReader::readMasses, rows, sink, [&](std::size_t row, double mass) {
        content.bodies[row].mass = static_cast<float>(mass / meanMass);
    });
    readColumn(
        reader, &SnapshotReader::readPositions, rows, sink, [&](std::size_t row, Vec3d position) {
            content.bodies[row].position = moved({}, (ticksPerBox / content.header.box) * position);
        });
    readColumn(reader, &SnapshotReader::readIds, rows, sink,
               [&](std::size_t row, std::uint64_t id) { content.ids[row] = id; });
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

/// Returns each particle's row. Many files are in ID order already.
Buffer<Row> sortOnDevice(std::vector<std::uint64_t>& ids, Executor& executor)
{
    std::atomic<bool> sorted = true;
    executor.forRanges(ids.size(), 1U << 17U, [&](std::size_t first, std::size_t last) {
        if (sorted && !std::is_sorted(&ids[first == 0 ? 0 : first - 1], ids.data() + last)) {
            sorted = false;
        }
    });
    Buffer<std::uint32_t> byId(executor.device(), ids.size());
    executor.forEach(byId.size(), step::Enumerate{byId.data()});
    if (!sorted) {
        Buffer<std::uint64_t> keys(executor.device(), ids);
        executor.sortPairs(keys, byId, std::bit_width(std::ranges::max(ids)));
        keys.copyTo(ids.data());
    }
    return executor.inverted<Row>(byId);
}

Buffer<Row> sortAcrossRanks(std::vector<std::uint64_t>& ids, std::size_t count, const Team& team)
{
    std::vector<parallel::InRow<std::uint64_t>> entries; // at their rows in the files
    entries.reserve(ids.size());
    for (const Row first = RowRange(count, team).first; const std::uint64_t id : ids) {
        entries.push_back({first + entries.size(), id});
    }
    entries = parallel::sortAcross(team.grid(), std::move(entries), [](const auto& id) {
        return parallel::SortKey{id.value, id.row};
    });
    std::vector<parallel::InRow<Row>> rows(entries.size());
    const Row first = team.ranks().totalBefore(entries.size());
    for (std::size_t i = 0; i < entries.size(); ++i) {
        rows[i] = {entries[i].row, first + i};
        entries[i].row = first + i;
    }
    ids = parallel::placeRows(team.grid(), count, std::move(entries));
    return {team.device(), parallel::placeRows(team.grid(), count, std::move(rows))};
}

} // namespace

SnapshotContent readSnapshot(const SnapshotKeys& keys, Velocities velocities, const Team& team,
                             Context& context)
{
    context.sink().phase("Reading " + keys.snapshot.filename().string());
    return context.fileIo([&] {
        const io::SnapshotReader reader(keys.snapshot, keys.lengthUnit);
        requireRoomFor(reader, team);
        for (const std::filesystem::path& part : reader.files()) {
            context.noteInput(part);
        }
        return readFiles(reader, velocities, team, context.sink());
    });
}

Particles loadParticles(SnapshotContent& content, Team& team)
{
    Particles particles(team.device());
    particles.bodies.upload(content.bodies);
    particles.momenta.upload(content.momenta);
    particles.rows = team.alone() ? sortOnDevice(content.ids, team.executor())
                                  : sortAcrossRanks(content.ids, content.box.particles, team);
    return particles;
}

} // namespace trigon::nbody
