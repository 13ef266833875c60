#include "tracking/cpu_stages.hpp"

#include "tracking/shortcuts.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tracking/cpu_stages.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <bit>

HWY_BEFORE_NAMESPACE();
namespace trigon::tracking::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int hitsBetweenPolls = 64;

/// Calls `take(i)` for each i of the run that `test` passes. `test(i)` gives a mask from i on.
template <typename Tag, typename Test, typename Take>
HWY_INLINE void forEachPassing(Tag d, Run run, Test test, Take take)
{
    constexpr int wordBits = 64;
    for (int base = run.begin; base < run.end; base += wordBits) {
        const int count = std::min(wordBits, run.end - base);
        std::uint64_t bits = 0;
        for (int i = 0; i < count; i += static_cast<int>(hn::Lanes(d))) {
            bits |= hn::BitsFromMask(d, test(base + i)) << i;
        }
        for (bits &= ~std::uint64_t{0} >> (wordBits - count); bits != 0; bits &= bits - 1) {
            take(base + std::countr_zero(bits));
        }
    }
}

/// `judgeDoublet` step for step, so it gives the same bits.
void addCells(const SortedHits& hits, int outer, Run run, const Limits& limits, CellArena& arena)
{
    const hn::CappedTag<double, 8> d;
    const Hit b = hits[outer];
    const auto bx = hn::Set(d, b.x);
    const auto by = hn::Set(d, b.y);
    const auto bz = hn::Set(d, b.z);
    const auto br = hn::Set(d, b.r);
    const auto z0 = hn::Set(d, limits.z0);
    const auto curvature = hn::Set(d, limits.doubletCurvature);
    const auto test = [&](int first) HWY_ATTR {
        const auto ax = hn::LoadU(d, &hits.x[first]);
        const auto ay = hn::LoadU(d, &hits.y[first]);
        const auto az = hn::LoadU(d, &hits.z[first]);
        const auto ar = hn::LoadU(d, &hits.r[first]);
        const auto dx = bx - ax;
        const auto dy = by - ay;
        const auto cross = hn::Abs(ax * by - ay * bx);
        const auto outward = hn::And(br > ar, ax * bx + ay * by > hn::Zero(d));
        const auto fromBeam = hn::Abs(az * br - bz * ar) <= z0 * (br - ar);
        const auto stiff = cross + cross <= curvature * ar * br * hn::Sqrt(dx * dx + dy * dy);
        return hn::And(outward, hn::And(fromBeam, stiff));
    };
    arena.makeRoom(run.end - run.begin);
    int cell = arena.count;
    forEachPassing(d, run, test, [&](int inner) {
        const Stride stride = strideBetween(hits[inner], b);
        arena.cells[cell] = {inner, outer};
        arena.dr[cell] = stride.dr;
        arena.dz[cell] = stride.dz;
        arena.length[cell++] = stride.length;
    });
    arena.count = cell;
}

void findAllCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena)
{
    arena.count = 0;
    arena.heads.resize(hits.count + 1);
    for (int level = 0; level < task.graph.size(); ++level) {
        for (int outer = hits.firstOn(level); outer < hits.firstOn(level + 1); ++outer) {
            if (outer % hitsBetweenPolls == 0) {
                task.sink->throwIfCancelled();
            }
            arena.heads[outer] = arena.count;
            for (const int inner : task.graph.innerOf(level)) {
                const Window window =
                    windowFor(hits[outer], hits.leastRadii[inner], task.limits.doubletCurvature,
                              &hits.starts[inner * hits.sectors], hits.sectors);
                for (const Run run : window.runs) {
                    if (run.begin < run.end) {
                        addCells(hits, outer, run, task.limits, arena);
                    }
                }
            }
        }
    }
    arena.heads.back() = arena.count;
}

void linkAllCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena)
{
    const hn::CappedTag<float, vectorOverrun> d;
    const auto limit = hn::Set(d, kinkLimit(task.limits));
    const int endOfLayerZero = task.graph.layerOf(0) == 0 ? hits.firstOn(1) : 0;
    arena.links.clear();
    for (int cell = 0; cell < arena.count; ++cell) {
        if (cell % (16 * hitsBetweenPolls) == 0) {
            task.sink->throwIfCancelled();
            requireRoom(2.0 * static_cast<double>(arena.links.size()), sizeof(Node), "links");
        }
        const Cell own = arena.cells[cell];
        const auto dr = hn::Set(d, arena.dr[cell]);
        const auto dz = hn::Set(d, arena.dz[cell]);
        const auto length = hn::Set(d, arena.length[cell]);
        const auto mayAlign = [&](int first) HWY_ATTR { // the opposite of `clearlyKinked`
            const auto innerDr = hn::LoadU(d, &arena.dr[first]);
            const auto kink = hn::Abs(hn::LoadU(d, &arena.dz[first]) * dr - dz * innerDr);
            const auto scale = (innerDr + dr) * (hn::LoadU(d, &arena.length[first]) + length);
            return hn::Not(kink > hn::MulAdd(scale, limit, hn::Set(d, tinyKink)));
        };
        int head = endOfList;
        const Run list{arena.heads[own.inner], arena.heads[own.inner + 1]};
        forEachPassing(d, list, mayAlign, [&](int other) {
            const int start = arena.cells[other].inner;
            if (judgeLink(hits[start], hits[own.inner], hits[own.outer], start < endOfLayerZero,
                          task.limits) == Verdict::Accepted) {
                arena.links.push_back({other, head});
                head = static_cast<int>(arena.links.size()) - 1;
            }
        });
        arena.linkHeads[cell] = head;
    }
}

} // namespace
} // namespace trigon::tracking::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace trigon::tracking {

HWY_EXPORT(findAllCells);
HWY_EXPORT(linkAllCells);

void CellArena::makeRoom(int more)
{
    const std::size_t needed = std::size_t{vectorOverrun} + count + more;
    if (needed > cells.size()) {
        const std::size_t size = needed + needed / 2;
        requireRoom(static_cast<double>(size), bytesPerCell, "doublets");
        cells.resize(size);
        dr.resize(size);
        dz.resize(size);
        length.resize(size);
        linkHeads.resize(size);
    }
}

void findCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena)
{
    HWY_DYNAMIC_DISPATCH(findAllCells)(hits, task, arena);
}

void linkCells(const SortedHits& hits, const SeedingTask& task, CellArena& arena)
{
    HWY_DYNAMIC_DISPATCH(linkAllCells)(hits, task, arena);
}

} // namespace trigon::tracking
#endif
