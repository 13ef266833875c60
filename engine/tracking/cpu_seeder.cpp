#include "tracking/cpu_seeder.hpp"

#include "core/memory.hpp"
#include "tracking/shortcuts.hpp"

#include <fmt/format.h>

#include <numeric>

namespace trigon::tracking {

void requireRoom(double items, double bytesEach, std::string_view noun)
{
    constexpr double alwaysFits = 1e7;
    constexpr const char* cure = "Tighten the cuts: raise pt_min, or lower z0_max.";
    if (items > std::numeric_limits<int>::max()) {
        throw InputError("cuts", fmt::format("an event has over a billion {}. {}", noun, cure));
    }
    if (items > alwaysFits) {
        requireMemory(2 * items * bytesEach, fmt::format("The {} of one event", noun), cure);
    }
}

Seeds CpuSeeder::seed(const Event& event)
{
    sortHits(event);
    findCells(hits_, task_, arena_);
    linkCells(hits_, task_, arena_);

    Seeds seeds{arena_.count, std::ssize(arena_.links)};
    const std::vector<int>& origins = hits_.origins;
    const auto add = [&](int a, int b, int c, int d) {
        std::vector<Quadruplet>& list = seeds.quadruplets;
        if (list.size() == list.capacity()) {
            task_.sink->throwIfCancelled();
            requireRoom(2.0 * static_cast<double>(list.size()), sizeof(Quadruplet), "quadruplets");
        }
        list.push_back({origins[a], origins[b], origins[c], origins[d]});
    };
    for (int cell = 0; cell < arena_.count; ++cell) {
        forEachChain(cell, arena_.cells.data(), arena_.linkHeads.data(), arena_.links.data(), add);
    }
    if (task_.listsDoublets) {
        seeds.doublets.reserve(arena_.count);
        for (const Cell cell : std::span(arena_.cells).first(arena_.count)) {
            seeds.doublets.push_back({origins[cell.inner], origins[cell.outer]});
        }
    }
    return seeds;
}

std::vector<Link> CpuSeeder::links() const
{
    std::vector<Link> links;
    const std::vector<int>& origins = hits_.origins;
    for (int cell = 0; cell < arena_.count; ++cell) {
        for (int node = arena_.linkHeads[cell]; node != endOfList; node = arena_.links[node].next) {
            const Cell first = arena_.cells[arena_.links[node].cell];
            links.push_back(
                {origins[first.inner], origins[first.outer], origins[arena_.cells[cell].outer]});
        }
    }
    return links;
}

std::vector<Seeds> CpuSeeder::finish()
{
    std::vector<Seeds> all;
    for (const Event& event : events_) {
        all.push_back(seed(event));
    }
    return all;
}

std::size_t CpuSeeder::arenaBytes() const
{
    return arena_.cells.size() * CellArena::bytesPerCell + arena_.links.capacity() * sizeof(Node);
}

void CpuSeeder::sortHits(const Event& event)
{
    const int levels = task_.graph.size();
    hits_.count = static_cast<int>(event.size());
    hits_.sectors = sectorsFor(event.size(), levels);
    hits_.starts.assign(levels * hits_.sectors + 1, 0);
    sectors_.resize(event.size());
    for (int hit = 0; hit < hits_.count; ++hit) {
        const Vec3d position = event.positions[hit];
        sectors_[hit] =
            event.levels[hit] * hits_.sectors + sectorOf(position.x, position.y, hits_.sectors);
        ++hits_.starts[sectors_[hit]];
    }
    std::partial_sum(hits_.starts.begin(), hits_.starts.end(), hits_.starts.begin());

    for (std::vector<double>* column : {&hits_.x, &hits_.y, &hits_.z, &hits_.r}) {
        column->resize(event.size() + vectorOverrun);
    }
    hits_.origins.resize(event.size());
    hits_.leastRadii.assign(levels, INFINITY);
    for (int origin = 0; origin < hits_.count; ++origin) {
        const Hit hit = hitAt(event.positions[origin]);
        const int place = --hits_.starts[sectors_[origin]];
        hits_.x[place] = hit.x;
        hits_.y[place] = hit.y;
        hits_.z[place] = hit.z;
        hits_.r[place] = hit.r;
        hits_.origins[place] = origin;
        double& least = hits_.leastRadii[event.levels[origin]];
        least = std::min(least, hit.r);
    }
}

} // namespace trigon::tracking
