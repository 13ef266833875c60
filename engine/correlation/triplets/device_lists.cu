#include "correlation/triplets/device_lists.cuh"

#include <algorithm>
#include <numeric>

namespace trigon::correlation {
namespace {

constexpr int warpsInBlock = 4;
/// Of all groups together, for a warp's shared memory.
constexpr int mostShells = 2048;

struct Totals {
    unsigned long long neighbours = 0; ///< that were asked for
    unsigned leftOver = 0;             ///< turns that found no room
};

struct Arguments {
    TripletSetting setting;
    ListsView lists;
    unsigned long long mostNeighbours = 0;
    unsigned long long mostTasks = 0;
    int shells = 0;
    const PivotTurn* turns = nullptr;
    unsigned turnCount = 0;
    PivotTurn* leftOver = nullptr;
    Totals* totals = nullptr;
    unsigned long long* tasksAsked = nullptr; ///< of each queue
};

/// A warp that makes the lists and tasks of one turn. Lane n keeps the figures of list n.
///
/// Each group makes one list. For the plane of a region that is not the pivot's, it makes two: the
/// neighbours in that region, and then the others, which are not paired among themselves.
class Lister {
public:
    __device__ Lister(const Arguments& arguments, PivotTurn turn, int* shellMemory)
        : in_(arguments), setting_(arguments.setting), turn_(turn), shells_(shellMemory),
          split_(setting_.regions > 0 && turn.plane >= setting_.regions ? 1 : 0)
    {
    }

    __device__ void run()
    {
        int neighbours = 0;
        for (int group = 0; group < setting_.groupCount; ++group) {
            const int size = countShells(group);
            if (laneIndex() >> split_ == group) {
                measureList(group, neighbours, size);
            }
            neighbours += size;
        }
        const unsigned long long tasks = forEachMeeting([](int, int, int) {});
        if (tasks == 0) {
            return;
        }
        Room room;
        if (laneIndex() == 0) {
            room = reserve(neighbours, tasks);
        }
        if (const int start = __shfl_sync(allLanes, room.neighbour, 0); start >= 0) {
            start_ += start;
            write(in_.lists.tasks + __shfl_sync(allLanes, room.task, 0));
        }
    }

private:
    /// The first places in the two buffers.
    struct Room {
        int neighbour = -1; ///< if there is none
        unsigned task = 0;
    };

    /// Once a turn's tasks find no room, none after them do, so the written ones have no gaps.
    __device__ Room reserve(unsigned long long neighbours, unsigned long long tasks) const
    {
        const ListsView& lists = in_.lists;
        int n = 0;
        for (int left = lists.queueCount; left > 1; left -= left / 2) {
            n += lists.queues[n + left / 2].plane <= turn_.plane ? left / 2 : 0;
        }
        const unsigned long long neighbour = atomicAdd(&in_.totals->neighbours, neighbours);
        if (neighbour + neighbours <= in_.mostNeighbours) {
            const unsigned long long task =
                lists.queues[n].first + atomicAdd(in_.tasksAsked + n, tasks);
            if (task + tasks <=
                (n + 1 < lists.queueCount ? lists.queues[n + 1].first : in_.mostTasks)) {
                atomicAdd(&lists.queues[n].size, static_cast<unsigned>(tasks));
                return {static_cast<int>(neighbour), static_cast<unsigned>(task)};
            }
        }
        in_.leftOver[atomicAdd(&in_.totals->leftOver, 1U)] = turn_;
        return {};
    }

    /// Calls `visit(step, index, shell)` on one lane for each neighbour. The second list of a group
    /// has the second half of its shells.
    template <typename Visit>
    __device__ void forEachInShell(int group, Visit visit) const
    {
        const int shells = in_.shells >> split_;
        const double perArea = 1 / (setting_.longestStep * setting_.longestStep);
        setting_.forEachNeighbour(turn_.item, group, [&](Vec3d step, int index) {
            const float size =
                sqrtf(static_cast<float>(exact::times(exact::dot(step, step), perArea)));
            const bool second = split_ != 0 && setting_.groups[group].region(index) !=
                                                   turn_.plane - setting_.regions;
            visit(step, index,
                  (second ? shells : 0) + min(shells - 1, static_cast<int>(size * shells)));
        });
    }

    /// Leaves each shell's start among the group's neighbours, and returns their number.
    __device__ int countShells(int group) const
    {
        const int shells = in_.shells;
        int* const counts = shells_ + group * shells;
        for (int shell = laneIndex(); shell < shells; shell += warpLanes) {
            counts[shell] = 0;
        }
        __syncwarp();
        forEachInShell(group, [&](Vec3d, int, int shell) { atomicAdd(counts + shell, 1); });
        int total = 0;
        for (int shell = laneIndex(); shell < shells; shell += warpLanes) {
            const int own = counts[shell];
            int upTo = own;
            for (int distance = 1; distance < warpLanes; distance *= 2) {
                const int below = __shfl_up_sync(allLanes, upTo, distance);
                upTo += laneIndex() >= distance ? below : 0;
            }
            counts[shell] = total + upTo - own;
            total += __shfl_sync(allLanes, upTo, warpLanes - 1);
        }
        __syncwarp();
        return total;
    }

    /// Sets this lane's figures. Only the shells along the first axis hold outer neighbours; one
    /// more on either side makes up for rounding.
    __device__ void measureList(int group, int groupStart, int groupSize)
    {
        const int shells = in_.shells >> split_;
        const auto startOfShell = [&](double shell) {
            const int n = (laneIndex() & split_) * shells +
                          static_cast<int>(fmin(fmax(shell, 0.0), 1.0 * shells));
            return n < in_.shells ? shells_[group * in_.shells + n] : groupSize;
        };
        const auto shellAt = [&](double distance) {
            return floor(distance / setting_.longestStep * shells);
        };
        const EdgeView& axis = setting_.rule.first;
        const int start = startOfShell(0);
        start_ = groupStart + start;
        size_ = startOfShell(shells) - start;
        firstOuter_ = startOfShell(fmin(shellAt(axis.edges[0]) - 1, shells - 1.0)) - start;
        outers_ = startOfShell(shellAt(axis.edges[axis.bins]) + 2) - start - firstOuter_;
    }

    [[nodiscard]] __device__ int outersOf(int list) const
    {
        return __shfl_sync(allLanes, outers_, list);
    }
    [[nodiscard]] __device__ int sizeOf(int list) const
    {
        return __shfl_sync(allLanes, size_, list);
    }
    [[nodiscard]] __device__ int startOf(int list) const
    {
        return __shfl_sync(allLanes, start_, list);
    }

    /// Long enough to pay for loading a tile, and short enough to share a turn among many warps.
    __device__ static int runLength(int outers) { return min(max(outers / 8 + 1, 1024), 1 << 18); }
    [[nodiscard]] __device__ int tilesOf(int inners) const
    {
        return (inners + setting_.tileSize - 1) / setting_.tileSize;
    }

    /// Calls `meet(outerList, innerList, tasks)`, and returns the number of all tasks.
    template <typename Meet>
    __device__ unsigned long long forEachMeeting(Meet meet) const
    {
        const int lists = setting_.groupCount << split_;
        unsigned long long all = 0;
        for (int outer = 0; outer < lists; ++outer) {
            const int outers = outersOf(outer);
            const int runs = (outers + runLength(outers) - 1) / runLength(outers);
            for (int inner = setting_.rule.scheme == Scheme::Unsorted ? outer : 0; inner < lists;
                 ++inner) {
                const int tasks = runs * tilesOf(sizeOf(inner));
                const int term =
                    setting_.terms.at(turn_.item.group, outer >> split_, inner >> split_);
                if (tasks > 0 && term != TermTable::none && (outer & inner & split_) == 0) {
                    meet(outer, inner, tasks);
                    all += tasks;
                }
            }
        }
        return all;
    }

    __device__ void write(TripletTask* tasks) const
    {
        const TripletRule& rule = setting_.rule;
        for (int group = 0; group < setting_.groupCount; ++group) {
            Neighbour* const neighbours = in_.lists.neighbours + startOf(group << split_);
            if (sizeOf(group << split_) + sizeOf((group << split_) + split_) > 0) {
                forEachInShell(group, [&](Vec3d step, int index, int shell) {
                    neighbours[atomicAdd(shells_ + group * in_.shells + shell, 1)] =
                        rule.neighbourAt(step, index, rule.first, rule.second);
                });
            }
        }
        forEachMeeting([&](int outer, int inner, int count) {
            const int first = startOf(outer) + __shfl_sync(allLanes, firstOuter_, outer);
            const TripletTask whole{startOf(inner),          sizeOf(inner), first,
                                    first + outersOf(outer), turn_.item,    outer >> split_,
                                    inner >> split_};
            for (int n = laneIndex(); n < count; n += warpLanes) {
                tasks[n] = pieceOf(whole, n, outer == inner);
            }
            tasks += count;
        });
    }

    [[nodiscard]] __device__ TripletTask pieceOf(const TripletTask& whole, int n,
                                                 bool oneList) const
    {
        const int tiles = tilesOf(whole.innerCount);
        const int length = runLength(whole.outerLast - whole.outerFirst);
        // A tile that is not full is slower, so it goes to the end that has the fewest partners.
        const int missing =
            setting_.rule.scheme == Scheme::Ruv ? 0 : tiles * setting_.tileSize - whole.innerCount;
        const int first = n % tiles * setting_.tileSize - missing;
        const int last = min(first + setting_.tileSize, whole.innerCount);

        TripletTask task = whole;
        task.innerFirst += max(first, 0);
        task.innerCount = last - max(first, 0);
        task.outerFirst += n / tiles * length;
        task.outerLast = min(whole.outerLast, task.outerFirst + length);
        if (setting_.rule.scheme == Scheme::Unsorted && oneList) {
            task.outerLast = min(task.outerLast, whole.innerFirst + last);
        }
        return task;
    }

    const Arguments& in_;
    const TripletSetting& setting_;
    PivotTurn turn_;
    int* shells_;
    int split_; ///< 1 if a group makes two lists
    int start_ = 0;
    int size_ = 0;
    int firstOuter_ = 0; ///< from the list's start
    int outers_ = 0;
};

__global__ void __launch_bounds__(warpsInBlock* warpLanes)
    listNeighbours(const __grid_constant__ Arguments in)
{
    extern __shared__ int shellMemory[];
    const unsigned warp = threadIdx.x / warpLanes;
    if (const unsigned n = blockIdx.x * warpsInBlock + warp; n < in.turnCount) {
        Lister(in, in.turns[n], shellMemory + warp * in.setting.groupCount * in.shells).run();
    }
}

} // namespace

DeviceLists::DeviceLists(const TripletSetting& setting, std::int64_t points)
    : setting_(setting), neighbours_(std::min(std::int64_t{1} << 24U, points * points)),
      tasks_(neighbours_.size() / 8 + 64)
{
}

void DeviceLists::forAll(std::span<const PivotTurn> turns, const Count& count)
{
    while (!turns.empty()) {
        const auto some = turns.first(std::min(turns.size(), turnsAtOnce_));
        turns = turns.subspan(some.size());
        const std::vector<PivotTurn> leftOver = fill(some, count);
        if (leftOver.size() == some.size()) {
            neighbours_ = DeviceBuffer<Neighbour>(2 * neighbours_.size());
            tasks_ = DeviceBuffer<TripletTask>(2 * tasks_.size());
        }
        forAll(leftOver, count);
    }
}

std::vector<PivotTurn> DeviceLists::fill(std::span<const PivotTurn> turns, const Count& count)
{
    const DeviceBuffer<PivotTurn> given(turns);
    const DeviceBuffer<PivotTurn> leftOver(turns.size());
    // The planes divide the buffer of tasks as they do the turns.
    std::vector<PlaneQueue> shares = queuesOf(turns);
    for (PlaneQueue& share : shares) {
        share = {share.plane, static_cast<unsigned>(tasks_.size() * share.first / turns.size())};
    }
    const DeviceBuffer<PlaneQueue> queues(shares);
    DeviceBuffer<unsigned long long> tasksAsked(queues.size());
    DeviceBuffer<Totals> totalsOnGpu(1);
    tasksAsked.zero();
    totalsOnGpu.zero();
    const ListsView lists{neighbours_.data(), tasks_.data(), queues.data(),
                          static_cast<int>(queues.size())};
    listNeighbours<<<blocksFor(turns.size(), warpsInBlock), warpsInBlock * warpLanes,
                     sizeof(int) * warpsInBlock * shells_ * setting_.groupCount>>>(
        {setting_, lists, neighbours_.size(), tasks_.size(), shells_, given.data(),
         static_cast<unsigned>(turns.size()), leftOver.data(), totalsOnGpu.data(),
         tasksAsked.data()});
    count(lists);
    finishOnGpu("counting triangles");

    const Totals totals = totalsOnGpu.download().front();
    const std::vector<unsigned long long> asked = tasksAsked.download();
    const double tasks = std::accumulate(asked.begin(), asked.end(), 0.0);
    const double fullness =
        std::max(static_cast<double>(totals.neighbours) / static_cast<double>(neighbours_.size()),
                 tasks / static_cast<double>(tasks_.size()));
    constexpr double aim = 0.9;
    constexpr double mostTurns = 1 << 17;
    turnsAtOnce_ = static_cast<std::size_t>(
        std::clamp(aim * static_cast<double>(turns.size()) / fullness, 1.0, mostTurns));

    // Thin shells make thin tiles, more of which lie in one second slot; but each has to be
    // scanned.
    const auto perGroup = totals.neighbours / turns.size() / setting_.groupCount;
    shells_ = warpLanes * std::clamp(static_cast<int>(perGroup / 8 / warpLanes), 4,
                                     mostShells / warpLanes / setting_.groupCount);

    std::vector<PivotTurn> again(totals.leftOver);
    if (!again.empty()) {
        leftOver.download(again);
    }
    std::ranges::sort(again, {}, &PivotTurn::plane);
    return again;
}

} // namespace trigon::correlation
