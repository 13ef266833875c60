#include "binning/even_slots.hpp"
#include "core/random.hpp"
#include "device/timer.cuh"
#include "histogram/kernel.cuh"
#include "histogram/race/cub_histogram.cuh"
#include "histogram/race/track.hpp"

namespace trigon::histogram {
namespace {

constexpr unsigned plainBlockSize = 256;

/// A permutation of the numbers below 2^bits: each of its steps can be undone.
__device__ std::uint32_t shuffled(std::uint32_t index, int bits)
{
    for (int round = 0; round < 4; ++round) {
        index = (index * 0x9E3779B1U + round) & ((1U << bits) - 1);
        index ^= index >> (bits / 2);
    }
    return index;
}

__global__ void makeValues(Traffic traffic, int bits, float* values)
{
    const std::uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
    Random random(1, index);
    double value = random.uniform();
    if (traffic == Traffic::Peaked && random.uniform() < 0.9) {
        value = 0.6180339887;
    } else if (traffic == Traffic::Sorted || traffic == Traffic::Shuffled) {
        const std::uint32_t rank = traffic == Traffic::Sorted ? index : shuffled(index, bits);
        value = 0.5 + normcdfinv(ldexp(rank + 0.5, -bits)) / 8;
    }
    values[index] = static_cast<float>(value);
}

__global__ void countPlainly(const float* values, EdgeView view, GlobalCells cells)
{
    cells.add(view.slotOf(values[blockIdx.x * blockDim.x + threadIdx.x]), 0);
}

/// Each lane has four wide loads in flight, which it takes to draw the memory's full bandwidth.
struct FloatSource {
    static constexpr bool weighted = false;
    static constexpr int loads = 4;
    static constexpr int tileRows = warpLanes * loads * 4;

    const float4* values = nullptr;
    EvenSlots rule;
    std::int64_t tiles = 0;

    template <typename Add>
    __device__ void visit(std::int64_t tile, Add add) const
    {
        float4 packs[loads];
#pragma unroll
        for (int i = 0; i < loads; ++i) {
            packs[i] = __ldcs(values + (tile * loads + i) * warpLanes + laneIndex());
        }
#pragma unroll
        for (const float4& pack : packs) {
            const float four[]{pack.x, pack.y, pack.z, pack.w};
#pragma unroll
            for (const float value : four) {
                const int place = rule.slotOf(value);
                __builtin_assume(place >= 0);
                add(place, 0);
            }
        }
    }
};

class GpuTrack : public Track {
public:
    explicit GpuTrack(int size) : size_(size), values_(std::size_t{1} << size) {}

    void setCourse(Traffic traffic, int bins) override
    {
        const unsigned blocks = blocksFor(values_.size(), plainBlockSize);
        if (std::exchange(traffic_, traffic) != traffic) {
            makeValues<<<blocks, plainBlockSize>>>(traffic, size_, values_.data());
        }
        const Axis axis = Axis::linear(0, 1, bins);
        const EvenSlots rule = EvenSlots::of({axis.edges().data(), bins}).value();
        edges_ = DeviceBuffer<double>(axis.edges());
        source_ = {reinterpret_cast<const float4*>(values_.data()), rule,
                   static_cast<std::int64_t>(values_.size() / FloatSource::tileRows)};
        source_.rule.view.edges = edges_.data();
        sample_.emplace(samplePlaces(rule));

        cubCounts_ = DeviceBuffer<int>(static_cast<std::size_t>(bins));
        histogram_.emplace(places(), false);
        countPlainly<<<blocks, plainBlockSize>>>(values_.data(), source_.rule.view,
                                                 histogram_->cells());
        finishOnGpu("preparing a race");
        expected_ = histogram_->download().counts;
    }

    [[nodiscard]] LaunchProblem problem() const override
    {
        return {"race", static_cast<std::int64_t>(values_.size()), places(), false,
                sample_->character()};
    }

    double time(const Launch& launch) override
    {
        cubWasLatest_ = false;
        const PreparedLaunch<FloatSource> prepared(launch, places(), *sample_);
        return secondsOnGpu([&] {
            histogram_->zero();
            prepared.start(source_, histogram_->cells());
        });
    }

    double timeCub() override
    {
        cubWasLatest_ = true;
        return timeCubHistogram(values_, cubCounts_);
    }

    std::int64_t misplaced() override
    {
        std::vector<std::int64_t> found = cubWasLatest_ ? expected_ : histogram_->download().counts;
        if (cubWasLatest_) { // it does not count what lies outside
            std::ranges::copy(cubCounts_.download(), found.begin() + 1);
        }
        std::int64_t difference = 0;
        for (std::size_t place = 0; place < found.size(); ++place) {
            difference += std::abs(found[place] - expected_[place]);
        }
        return (difference + 1) / 2;
    }

private:
    [[nodiscard]] int places() const { return source_.rule.view.slotCount() + 1; }

    [[nodiscard]] std::vector<int> samplePlaces(const EvenSlots& rule) const
    {
        constexpr std::size_t pairBytes = 2 * sizeof(float);
        std::vector<float> values(2 * PlaceSample::pairs);
        checkCuda(cudaMemcpy2D(values.data(), pairBytes, values_.data(),
                               values_.bytes() / PlaceSample::pairs, pairBytes, PlaceSample::pairs,
                               cudaMemcpyDeviceToHost),
                  "returning a sample");
        std::vector<int> places(values.size());
        std::ranges::transform(values, places.begin(), [&](float x) { return rule.slotOf(x); });
        return places;
    }

    int size_;
    DeviceBuffer<float> values_;
    std::optional<Traffic> traffic_;
    DeviceBuffer<double> edges_;
    FloatSource source_;
    std::optional<PlaceSample> sample_;
    std::optional<DeviceHistogram> histogram_;
    DeviceBuffer<int> cubCounts_;
    std::vector<std::int64_t> expected_;
    bool cubWasLatest_ = false;
};

} // namespace

std::unique_ptr<Track> makeTrack(int size)
{
    return std::make_unique<GpuTrack>(size);
}

} // namespace trigon::histogram
