#include "correlation/triplets/device_lists.cuh"

#include <algorithm>

namespace trigon::correlation {
namespace {

constexpr int warpsInBlock = 4;
/// Of all groups together, for a warp's shared memory.
constexpr int mostShells = 2048;
constexpr int taskShift = 36;
constexpr unsigned long long neighbourMask = (1ULL << taskShift) - 1;

struct Arguments {
    TripletSetting setting;
    ListsView lists;
    unsigned long long mostNeighbours = 0;
    unsigned long long mostTasks = 0;
    int shells = 0;
    const Scatter::Item* pivots = nullptr;
    unsigned pivotCount = 0;
    Scatter::Item* leftOver = nullptr;
};

/// A warp that makes the lists and tasks of one pivot. Lane g keeps the figures of group g.
class Lister {
public:
    __device__ Lister(const Arguments& arguments, Scatter::Item pivot, int* shellMemory)
        : in_(arguments), setting_(arguments.setting), pivot_(pivot), shells_(shellMemory)
    {
    }

    __device__ void run()
    {
        int neighbours = 0;
        for (int group = 0; group < setting_.groupCount; ++group) {
            const int size = countShells(group);
            if (laneIndex() == group) {
                start_ = neighbours;
                size_ = size;
                findOuters(group);
            }
            neighbours += size;
        }
        const unsigned long long tasks = forEachMeeting([](int, int, int) {});
        if (tasks == 0) {
            return;
        }
        unsigned long long before = 0;
        if (laneIndex() == 0) {
            before = atomicAdd(&in_.lists.totals->asked, tasks << taskShift | neighbours);
        }
        before = __shfl_sync(allLanes, before, 0);
        // Once a pivot finds no room, none after it does, so the written tasks have no gaps.
        const bool fits = (before & neighbourMask) + neighbours <= in_.mostNeighbours &&
                          (before >> taskShift) + tasks <= in_.mostTasks;
        if (laneIndex() == 0 && fits) {
            atomicAdd(&in_.lists.totals->tasks, static_cast<unsigned>(tasks));
        } else if (laneIndex() == 0) {
            in_.leftOver[atomicAdd(&in_.lists.totals->leftOver, 1U)] = pivot_;
        }
        if (fits) {
            start_ += static_cast<int>(before & neighbourMask);
            write(in_.lists.tasks + (before >> taskShift));
        }
    }

private:
    /// Calls `visit(step, index, shell)` on one lane for each neighbour.
    template <typename Visit>
    __device__ void forEachNeighbour(int group, Visit visit) const
    {
        const TripletRule& rule = setting_.rule;
        const TreeView& tree = setting_.groups[group].tree;
        const Vec3d from = setting_.groups[pivot_.group].tree.points[pivot_.index];
        const int shells = in_.shells;
        const double perArea = 1 / (setting_.longestStep * setting_.longestStep);
        const auto visitLeaf = [&](int leaf) {
            const int index = leaf * leafSize + laneIndex();
            if (index >= tree.size) {
                return;
            }
            const Vec3d step = rule.space.separation(from, tree.points[index]);
            if (rule.admits(step, Corner::idOf(pivot_.group, pivot_.index),
                            Corner::idOf(group, index))) {
                const float size =
                    sqrtf(static_cast<float>(exact::times(exact::dot(step, step), perArea)));
                visit(step, index, min(shells - 1, static_cast<int>(size * shells)));
            }
        };
        walkAsWarp(tree, [&](const Bounds& node) { return rule.reaches(from, node); }, visitLeaf);
        __syncwarp();
    }

    /// Leaves each shell's start within the group's list, and returns the list's size.
    __device__ int countShells(int group) const
    {
        const int shells = in_.shells;
        int* const counts = shells_ + group * shells;
        for (int shell = laneIndex(); shell < shells; shell += warpLanes) {
            counts[shell] = 0;
        }
        __syncwarp();
        if (!setting_.terms.links(pivot_.group, group)) {
            return 0;
        }
        forEachNeighbour(group, [&](Vec3d, int, int shell) { atomicAdd(counts + shell, 1); });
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

    /// Only the shells along the first axis hold outer neighbours; one more on either side makes up
    /// for rounding.
    __device__ void findOuters(int group)
    {
        const int shells = in_.shells;
        const EdgeView& axis = setting_.rule.first;
        const auto startNear = [&](double distance, int further) {
            const double shell = floor(distance / setting_.longestStep * shells) + further;
            return shell < shells ? shells_[group * shells + static_cast<int>(fmax(shell, 0.0))]
                                  : size_;
        };
        firstOuter_ = min(startNear(axis.edges[0], -1), shells_[group * shells + shells - 1]);
        outers_ = startNear(axis.edges[axis.bins], 2) - firstOuter_;
    }

    [[nodiscard]] __device__ int outersOf(int group) const
    {
        return __shfl_sync(allLanes, outers_, group);
    }
    [[nodiscard]] __device__ int sizeOf(int group) const
    {
        return __shfl_sync(allLanes, size_, group);
    }
    [[nodiscard]] __device__ int startOf(int group) const
    {
        return __shfl_sync(allLanes, start_, group);
    }

    /// Long enough to pay for loading a tile, and short enough to share a pivot among many warps.
    __device__ static int runLength(int outers) { return min(max(outers / 8 + 1, 1024), 1 << 18); }
    [[nodiscard]] __device__ int tilesOf(int inners) const
    {
        return (inners + setting_.tileSize - 1) / setting_.tileSize;
    }

    /// Calls `meet(outerGroup, innerGroup, tasks)`, and returns the number of all tasks.
    template <typename Meet>
    __device__ unsigned long long forEachMeeting(Meet meet) const
    {
        unsigned long long all = 0;
        for (int outer = 0; outer < setting_.groupCount; ++outer) {
            const int outers = outersOf(outer);
            const int runs = (outers + runLength(outers) - 1) / runLength(outers);
            for (int inner = setting_.rule.scheme == Scheme::Unsorted ? outer : 0;
                 inner < setting_.groupCount; ++inner) {
                const int tasks = runs * tilesOf(sizeOf(inner));
                if (tasks > 0 && setting_.terms.at(pivot_.group, outer, inner) != TermTable::none) {
                    meet(outer, inner, tasks);
                    all += tasks;
                }
            }
        }
        return all;
    }

    __device__ void write(TripletTask* tasks) const
    {
        for (int group = 0; group < setting_.groupCount; ++group) {
            Neighbour* const list = in_.lists.neighbours + startOf(group);
            if (sizeOf(group) > 0) {
                forEachNeighbour(group, [&](Vec3d step, int index, int shell) {
                    list[atomicAdd(shells_ + group * in_.shells + shell, 1)] =
                        setting_.rule.neighbourAt(step, index, setting_.groups[group].region(index),
                                                  setting_.rule.first, setting_.rule.second);
                });
            }
        }
        forEachMeeting([&](int outer, int inner, int count) {
            const int first = startOf(outer) + __shfl_sync(allLanes, firstOuter_, outer);
            const TripletTask whole{startOf(inner), sizeOf(inner), first, first + outersOf(outer),
                                    pivot_,         outer,         inner};
            for (int n = laneIndex(); n < count; n += warpLanes) {
                tasks[n] = pieceOf(whole, n);
            }
            tasks += count;
        });
    }

    [[nodiscard]] __device__ TripletTask pieceOf(const TripletTask& whole, int n) const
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
        if (setting_.rule.scheme == Scheme::Unsorted && whole.outerGroup == whole.innerGroup) {
            task.outerLast = min(task.outerLast, whole.innerFirst + last);
        }
        return task;
    }

    const Arguments& in_;
    const TripletSetting& setting_;
    Scatter::Item pivot_;
    int* shells_;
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
    if (const unsigned n = blockIdx.x * warpsInBlock + warp; n < in.pivotCount) {
        Lister(in, in.pivots[n], shellMemory + warp * in.setting.groupCount * in.shells).run();
    }
}

} // namespace

DeviceLists::DeviceLists(const TripletSetting& setting, std::int64_t points)
    : setting_(setting), neighbours_(std::min(std::int64_t{1} << 24U, points * points)),
      tasks_(neighbours_.size() / 8 + 64)
{
}

void DeviceLists::forAll(std::span<const Scatter::Item> pivots,
                         const std::function<void(const ListsView&)>& count)
{
    while (!pivots.empty()) {
        const auto some = pivots.first(std::min(pivots.size(), pivotsAtOnce_));
        pivots = pivots.subspan(some.size());
        const std::vector<Scatter::Item> leftOver = fill(some, count);
        if (leftOver.size() == some.size()) {
            neighbours_ = DeviceBuffer<Neighbour>(2 * neighbours_.size());
            tasks_ = DeviceBuffer<TripletTask>(2 * tasks_.size());
        }
        forAll(leftOver, count);
    }
}

std::vector<Scatter::Item> DeviceLists::fill(std::span<const Scatter::Item> pivots,
                                             const std::function<void(const ListsView&)>& count)
{
    const DeviceBuffer<Scatter::Item> given(pivots);
    const DeviceBuffer<Scatter::Item> leftOver(pivots.size());
    const ListsView lists{neighbours_.data(), tasks_.data(), totals_.data()};
    totals_.zero();
    listNeighbours<<<blocksFor(pivots.size(), warpsInBlock), warpsInBlock * warpLanes,
                     sizeof(int) * warpsInBlock * shells_ * setting_.groupCount>>>(
        {setting_, lists, neighbours_.size(), tasks_.size(), shells_, given.data(),
         static_cast<unsigned>(pivots.size()), leftOver.data()});
    count(lists);
    finishOnGpu("counting triangles");

    const ListsView::Totals totals = totals_.download().front();
    const double fullness = std::max(
        static_cast<double>(totals.asked & neighbourMask) / static_cast<double>(neighbours_.size()),
        static_cast<double>(totals.asked >> taskShift) / static_cast<double>(tasks_.size()));
    constexpr double aim = 0.9;
    constexpr double mostPivots = 1 << 17;
    pivotsAtOnce_ = static_cast<std::size_t>(
        std::clamp(aim * static_cast<double>(pivots.size()) / fullness, 1.0, mostPivots));
    // Thin shells make thin tiles, more of which lie in one second slot; but each has to be
    // scanned.
    const auto perList = (totals.asked & neighbourMask) / pivots.size() / setting_.groupCount;
    shells_ = warpLanes * std::clamp(static_cast<int>(perList / 8 / warpLanes), 4,
                                     mostShells / warpLanes / setting_.groupCount);

    std::vector<Scatter::Item> again(totals.leftOver);
    if (!again.empty()) {
        leftOver.download(again);
    }
    return again;
}

} // namespace trigon::correlation
