#include "binning/device_edges.cuh"
#include "binning/device_histogram.cuh"
#include "correlation/counting/device_groups.cuh"
#include "correlation/multipoles/multipole_count.hpp"

namespace trigon::correlation::multipoles {
namespace {

constexpr int warpsInBlock = 4;
/// A row's queue is emptied once it holds a warp's worth, and one leaf adds at most as many.
constexpr int queueSize = 2 * warpLanes;

/// A neighbour that waits in a queue.
struct alignas(16) Direction {
    Vec3d unit;
    double weight = 0;
};

struct Arguments {
    Rule rule;
    const Recurrence* recurrence = nullptr;
    GroupViews groups;
    std::array<Role, mostGroups> roles{};
    int groupCount = 0;
    const Scatter::Item* centres = nullptr;
    unsigned centreCount = 0;
    unsigned* tickets = nullptr;
    /// Each warp has a table, and for each of its rows a queue and its length.
    double* tables = nullptr;
    Direction* queues = nullptr;
    int* lengths = nullptr;
    double* sums = nullptr;
};

/// A warp at work on one centre after another. `Orders` bounds `Rule::orders`, so that a lane's
/// sums stay in registers.
template <int Orders>
class CentreWarp {
public:
    __device__ CentreWarp(const Arguments& arguments, std::size_t warp)
        : in_(arguments), rule_(arguments.rule),
          table_(arguments.tables + warp * rule_.tableSize()),
          queues_(arguments.queues + warp * rule_.rows() * queueSize),
          lengths_(arguments.lengths + warp * rule_.rows())
    {
    }

    __device__ void addCentre(Scatter::Item centre)
    {
        forLanes(rule_.tableSize(), [&](int entry) { table_[entry] = 0; });
        forLanes(rule_.rows(), [&](int row) { lengths_[row] = 0; });
        for (int group = 0; group < in_.groupCount; ++group) {
            gather(in_.groups[centre.group].tree.points[centre.index], group);
        }
        for (int row = 0; row < rule_.rows(); ++row) {
            drain(row);
        }
        if (rule_.randoms) {
            forLanes(rule_.tableSize() / 2,
                     [&](int entry) { rule_.subtractRandoms(table_, entry); });
        }
        const double weight = in_.groups[centre.group].weight(centre.index);
        forLanes(rule_.termCells(), [&](int entry) {
            rule_.addCentre(table_, entry, weight, in_.roles[centre.group],
                            [&](int cell, double amount) {
                                if (amount != 0) {
                                    atomicAdd(in_.sums + cell, amount);
                                }
                            });
        });
    }

private:
    template <typename Visit>
    __device__ static void forLanes(int count, Visit visit)
    {
        for (int n = laneIndex(); n < count; n += warpLanes) {
            visit(n);
        }
        __syncwarp();
    }

    __device__ void gather(Vec3d centre, int group)
    {
        const TreeView& tree = in_.groups[group].tree;
        const auto addLeaf = [&](int leaf) {
            const int index = leaf * leafSize + laneIndex();
            const int row =
                index < tree.size ? rule_.rowOf(centre, tree.points[index], in_.roles[group]) : -1;
            const unsigned peers = __match_any_sync(allLanes, row);
            const int place = row < 0 ? -1 : lengths_[row] + rankAmong(peers);
            __syncwarp();
            if (row >= 0) {
                const Vec3d step = rule_.space.separation(centre, tree.points[index]);
                queues_[row * queueSize + place] = {rsqrt(dot(step, step)) * step,
                                                    in_.groups[group].weight(index)};
                if (rankAmong(peers) == 0) {
                    lengths_[row] = place + __popc(peers);
                }
            }
            __syncwarp();
            for (unsigned full = lanesWhere(place == warpLanes - 1); full != 0; full &= full - 1) {
                drain(__shfl_sync(allLanes, row, __ffs(static_cast<int>(full)) - 1));
            }
        };
        walkAsWarp(tree, [&](const Bounds& node) { return rule_.reaches(centre, node); }, addLeaf);
    }

    /// Adds a row's queue to the table. Teams of `orders` lanes share the neighbours, one m a lane.
    __device__ __noinline__ void drain(int row)
    {
        const int length = lengths_[row];
        if (length == 0) {
            return;
        }
        const int teams = warpLanes / rule_.orders;
        const int team = laneIndex() / rule_.orders;
        const int m = laneIndex() % rule_.orders;
        double reals[Orders] = {};
        double imaginaries[Orders] = {};
        double squaredWeights = 0;
        for (int n = team; n < length && team < teams; n += teams) {
            const Direction next = queues_[row * queueSize + n];
            squaredWeights += next.weight * next.weight;
            addHarmonics(next, m, reals, imaginaries);
        }
        double* const moments = table_ + row * rule_.moments();
        for (int turn = 0; turn < min(teams, length); ++turn) {
#pragma unroll
            for (int step = 0; step < Orders; ++step) {
                if (team == turn && m + step < rule_.orders) {
                    moments[Rule::momentOf(m + step, m)] += reals[step];
                    moments[m > 0 ? Rule::momentOf(m + step, m) + 1 : rule_.squaredWeights()] +=
                        m > 0 ? imaginaries[step] : (step == 0 ? squaredWeights : 0);
                }
            }
            __syncwarp();
        }
        if (laneIndex() == 0) {
            moments[rule_.number()] += length;
            lengths_[row] = 0;
        }
        __syncwarp();
    }

    /// Entry `step` of the sums is that of l = m + step.
    __device__ void addHarmonics(const Direction& next, int m, double (&reals)[Orders],
                                 double (&imaginaries)[Orders]) const
    {
        double real = next.weight;
        double imaginary = 0;
        for (int power = 0; power < m; ++power) {
            const double turned = real * next.unit.x - imaginary * next.unit.y;
            imaginary = real * next.unit.y + imaginary * next.unit.x;
            real = turned;
        }
        const Recurrence& recurrence = *in_.recurrence;
        double before = 0;
        double q = recurrence.start[m];
#pragma unroll
        for (int step = 0; step < Orders; ++step) {
            if (const int ell = m + step; ell < rule_.orders) {
                reals[step] += q * real;
                imaginaries[step] += q * imaginary;
                const double after = recurrence.rise[ell + 1][m] * next.unit.z * q -
                                     recurrence.fall[ell + 1][m] * before;
                before = q;
                q = after;
            }
        }
    }

    const Arguments& in_;
    const Rule& rule_;
    double* table_;
    Direction* queues_;
    int* lengths_;
};

template <int Orders>
__global__ void __launch_bounds__(warpsInBlock* warpLanes)
    sumCentres(const __grid_constant__ Arguments in)
{
    CentreWarp<Orders> warp(in, blockIdx.x * warpsInBlock + threadIdx.x / warpLanes);
    for (unsigned n = takeTicket(in.tickets); n < in.centreCount; n = takeTicket(in.tickets)) {
        warp.addCentre(in.centres[n]);
    }
}

/// As many as fill the GPU, unless their tables and queues would pass 512 MB.
int blocksToLaunch(const Rule& rule)
{
    const std::size_t warpBytes =
        sizeof(double) * rule.tableSize() + sizeof(Direction) * queueSize * rule.rows();
    return static_cast<int>(std::clamp<std::size_t>(
        (std::size_t{512} << 20U) / (warpsInBlock * warpBytes), 1, 4 * gpu().multiprocessors));
}

class GpuSummer : public Counter {
public:
    GpuSummer(const Pass& pass, const Rule& rule)
        : groups_(pass), centres_(centresOf(pass)), blocks_(blocksToLaunch(rule)),
          tables_(warps() * rule.tableSize()), queues_(warps() * rule.rows() * queueSize),
          lengths_(warps() * rule.rows()), sums_(pass.shape.cells(), true)
    {
        const Recurrence recurrence;
        recurrence_.upload({&recurrence, 1});
        Arguments& in = arguments_;
        in.rule = rule;
        in.rule.squares = edges_.upload(rule.squares);
        in.recurrence = recurrence_.data();
        in.groups = groups_.views();
        std::ranges::transform(pass.members, in.roles.begin(), &Member::role);
        in.groupCount = pass.groupCount();
        in.tickets = tickets_.data();
        in.tables = tables_.data();
        in.queues = queues_.data();
        in.lengths = lengths_.data();
        in.sums = sums_.cells().sums;
    }

    [[nodiscard]] std::string name() const override { return "harmonic sums on the GPU"; }
    [[nodiscard]] std::int64_t items() const override { return centres_.size(); }
    [[nodiscard]] std::int64_t granule() const override
    {
        return static_cast<std::int64_t>(warps());
    }

    void process(std::int64_t first, std::int64_t last) override
    {
        constexpr int fewOrders = 11;
        const DeviceBuffer<Scatter::Item> batch(centres_.batch(first, last));
        arguments_.centres = batch.data();
        arguments_.centreCount = batch.size();
        tickets_.zero();
        const auto kernel =
            arguments_.rule.orders <= fewOrders ? sumCentres<fewOrders> : sumCentres<mostOrders>;
        kernel<<<blocks_, warpsInBlock * warpLanes>>>(arguments_);
        finishOnGpu("summing harmonics");
    }

    void addTo(Histogram& tally) const override { tally += sums_.download(); }

private:
    [[nodiscard]] std::size_t warps() const
    {
        return static_cast<std::size_t>(blocks_) * warpsInBlock;
    }

    DeviceGroups groups_;
    Scatter centres_;
    int blocks_;
    DeviceEdges edges_;
    DeviceBuffer<Recurrence> recurrence_{1};
    DeviceBuffer<unsigned> tickets_{1};
    DeviceBuffer<double> tables_;
    DeviceBuffer<Direction> queues_;
    DeviceBuffer<int> lengths_;
    DeviceHistogram sums_;
    Arguments arguments_;
};

} // namespace

std::unique_ptr<Counter> sumOnGpu(const Pass& pass, const Rule& rule)
{
    return std::make_unique<GpuSummer>(pass, rule);
}

} // namespace trigon::correlation::multipoles
