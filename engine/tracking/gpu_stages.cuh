#pragma once

#include "tracking/cells.hpp"
#include "tracking/shortcuts.hpp"

#include <cooperative_groups.h>
#include <cooperative_groups/scan.h>
#include <cub/block/block_scan.cuh>

/// The kernels of one packet of events. Each stage counts all that it finds but stores only what
/// fits, and does nothing if a stage before it has overflowed.
namespace trigon::tracking {

enum Stage : std::uint8_t { Cells, Links, Chains, StageCount };

using Tally = unsigned long long;

/// Where one event lies among the packet's hits and sectors.
struct EventSpan {
    int firstHit;
    int hits;
    int firstSector;
    int sectors; ///< of each level
};

struct alignas(8) HitTag {
    int origin; ///< the hit's place in its event
    std::uint16_t level;
    std::uint16_t event;
};

/// The node of a hit's list that has the same index as its cell.
struct alignas(16) CellNode {
    Stride stride;
    int next;
};

struct Packet {
    Limits limits;
    float kinkLimit;
    bool hasLayerZero;
    int levelCount;
    const int* firstInner; ///< as in `LayerGraph`
    const int* inner;

    int eventCount;
    int hitCount;
    const EventSpan* events;
    const Vec3d* positions;
    const std::uint16_t* levels;

    int* starts;     ///< for each event, of each sector of each level, and then the end
    int* leastRadii; ///< for each event and level, the bits of a float, which sort as it does
    Hit* hits;       ///< in order of event, level and sector
    HitTag* tags;
    int* heads;

    Cell* cells;
    CellNode* nodes;
    int* linkHeads;
    Node* links;
    int4* chains;
    Tally capacities[StageCount];
    Tally* tallies; ///< for each stage, the packet's count and then each event's

    [[nodiscard]] __device__ Tally* talliesOf(Stage stage) const
    {
        return tallies + stage * (eventCount + 1);
    }
    [[nodiscard]] __device__ bool overflowed(Stage stage) const
    {
        return *talliesOf(stage) > capacities[stage];
    }
};

constexpr int sortThreads = 1024;
constexpr int stageThreads = 128;

template <typename Visit>
__device__ void forEachInGrid(Tally count, Visit visit)
{
    for (Tally i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
        visit(static_cast<int>(i));
    }
}

/// `atomicAdd` on `tallies[index]`, but once for all lanes that come here together with that index.
/// One for each lane would take longer than all else that a stage does.
__device__ inline Tally addTogether(Tally* tallies, int index, int amount)
{
    namespace cg = cooperative_groups;
    const cg::coalesced_group lanes = cg::labeled_partition(cg::coalesced_threads(), index);
    const Tally upToOwn = cg::inclusive_scan(lanes, static_cast<Tally>(amount));
    const unsigned last = lanes.size() - 1;
    const Tally before = lanes.thread_rank() == last ? atomicAdd(tallies + index, upToOwn) : 0;
    return lanes.shfl(before, last) + upToOwn - amount;
}

/// Turns counts into the ends of their runs, the first of which starts at `total`.
__device__ inline void sumInBlock(int* counts, int size, int total)
{
    using Scan = cub::BlockScan<int, sortThreads, cub::BLOCK_SCAN_WARP_SCANS>;
    __shared__ Scan::TempStorage scratch;
    for (int base = 0; base < size; base += sortThreads) {
        const int i = base + static_cast<int>(threadIdx.x);
        int end = i < size ? counts[i] : 0;
        int sum = 0;
        Scan(scratch).InclusiveSum(end, end, sum);
        if (i < size) {
            counts[i] = total + end;
        }
        total += sum;
        __syncthreads();
    }
}

/// A counting sort, with one block for each event.
static __global__ void __launch_bounds__(sortThreads) sortHits(const Packet packet)
{
    const EventSpan event = packet.events[blockIdx.x];
    const Vec3d* positions = packet.positions + event.firstHit;
    const std::uint16_t* levels = packet.levels + event.firstHit;
    int* starts = packet.starts + event.firstSector;
    int* leastRadii = packet.leastRadii + blockIdx.x * packet.levelCount;
    const int startCount = packet.levelCount * event.sectors + 1;
    const auto startOf = [&](int hit) {
        return starts + levels[hit] * event.sectors +
               sectorOf(positions[hit].x, positions[hit].y, event.sectors);
    };
    for (int i = threadIdx.x; i < startCount; i += sortThreads) {
        starts[i] = 0;
        if (i < packet.levelCount) {
            leastRadii[i] = __float_as_int(INFINITY);
        }
    }
    __syncthreads();
    for (int i = threadIdx.x; i < event.hits; i += sortThreads) {
        atomicAdd(startOf(i), 1);
    }
    __syncthreads();
    sumInBlock(starts, startCount, event.firstHit);
    for (int i = threadIdx.x; i < event.hits; i += sortThreads) {
        const Hit hit = hitAt(positions[i]);
        const int place = atomicSub(startOf(i), 1) - 1;
        packet.hits[place] = hit;
        packet.tags[place] = {i, levels[i], static_cast<std::uint16_t>(blockIdx.x)};
        const int radius = __float_as_int(__double2float_rd(hit.r));
        if (radius < __ldcg(leastRadii + levels[i])) {
            atomicMin(leastRadii + levels[i], radius);
        }
    }
}

/// Puts the doublets of a run of inner hits on the list at `head`, and returns their number. It
/// takes nodes from the arena for 32 candidates at a time.
__device__ inline int addCells(const Packet& packet, int outer, const Hit& b, Run run, int& head)
{
    int count = 0;
    for (int base = run.begin; base < run.end; base += 32) {
        unsigned bits = 0;
        for (int i = 0; i < min(32, run.end - base); ++i) {
            const Verdict verdict = judgeDoublet(packet.hits[base + i], b, packet.limits);
            bits |= verdict == Verdict::Accepted ? 1U << i : 0;
        }
        count += __popc(bits);
        Tally cell = addTogether(packet.talliesOf(Cells), 0, __popc(bits));
        for (; bits != 0 && cell < packet.capacities[Cells]; bits &= bits - 1, ++cell) {
            const int inner = base + __ffs(static_cast<int>(bits)) - 1;
            packet.cells[cell] = {inner, outer};
            packet.nodes[cell] = {strideBetween(packet.hits[inner], b), head};
            head = static_cast<int>(cell);
        }
    }
    return count;
}

static __global__ void __launch_bounds__(stageThreads) findCells(const Packet packet)
{
    forEachInGrid(packet.hitCount, [&](int outer) {
        const Hit b = packet.hits[outer];
        const HitTag tag = packet.tags[outer];
        const EventSpan event = packet.events[tag.event];
        int head = endOfList;
        int count = 0;
        for (int i = packet.firstInner[tag.level]; i < packet.firstInner[tag.level + 1]; ++i) {
            const int level = packet.inner[i];
            const Window window = windowFor(
                b, __int_as_float(packet.leastRadii[tag.event * packet.levelCount + level]),
                packet.limits.doubletCurvature,
                packet.starts + event.firstSector + level * event.sectors, event.sectors);
            count += addCells(packet, outer, b, window.runs[0], head);
            count += addCells(packet, outer, b, window.runs[1], head);
        }
        packet.heads[outer] = head;
        addTogether(packet.talliesOf(Cells), 1 + tag.event, count);
    });
}

static __global__ void __launch_bounds__(stageThreads) linkCells(const Packet packet)
{
    forEachInGrid(packet.overflowed(Cells) ? 0 : *packet.talliesOf(Cells), [&](int cell) {
        const Cell own = packet.cells[cell];
        const Stride stride = packet.nodes[cell].stride;
        int head = endOfList;
        int count = 0;
        for (int next = packet.heads[own.inner]; next != endOfList;) {
            const int other = next;
            const CellNode node = packet.nodes[other];
            next = node.next;
            if (clearlyKinked(node.stride, stride, packet.kinkLimit)) {
                continue;
            }
            const int start = packet.cells[other].inner;
            if (judgeLink(packet.hits[start], packet.hits[own.inner], packet.hits[own.outer],
                          packet.hasLayerZero && packet.tags[start].level == 0,
                          packet.limits) != Verdict::Accepted) {
                continue;
            }
            ++count;
            const Tally link = atomicAdd(packet.talliesOf(Links), Tally{1});
            if (link < packet.capacities[Links]) {
                packet.links[link] = {other, head};
                head = static_cast<int>(link);
            }
        }
        packet.linkHeads[cell] = head;
        if (count > 0) {
            addTogether(packet.talliesOf(Links), 1 + packet.tags[own.outer].event, count);
        }
    });
}

/// The hit's place among those of the packet, as they came.
__device__ inline int unsorted(const Packet& packet, int hit)
{
    const HitTag tag = packet.tags[hit];
    return packet.events[tag.event].firstHit + tag.origin;
}

static __global__ void __launch_bounds__(stageThreads) findChains(const Packet packet)
{
    const auto add = [&](int a, int b, int c, int d) {
        const Tally chain = atomicAdd(packet.talliesOf(Chains), Tally{1});
        if (chain < packet.capacities[Chains]) {
            packet.chains[chain] = {unsorted(packet, a), unsorted(packet, b), unsorted(packet, c),
                                    unsorted(packet, d)};
        }
    };
    const bool ready = !packet.overflowed(Cells) && !packet.overflowed(Links);
    forEachInGrid(ready ? *packet.talliesOf(Cells) : 0, [&](int cell) {
        forEachChain(cell, packet.cells, packet.linkHeads, packet.links, add);
    });
}

/// For the host, once all stages have fitted.
static __global__ void __launch_bounds__(stageThreads) unsortCells(const Packet packet)
{
    forEachInGrid(*packet.talliesOf(Cells), [&](int index) {
        Cell& cell = packet.cells[index];
        cell = {unsorted(packet, cell.inner), unsorted(packet, cell.outer)};
    });
}

} // namespace trigon::tracking
