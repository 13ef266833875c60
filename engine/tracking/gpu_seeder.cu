#include "device/cuda.cuh"
#include "device/gpu.hpp"
#include "device/gpu_full.hpp"
#include "device/pinned.hpp"
#include "device/stream_copy.hpp"
#include "tracking/gpu_stages.cuh"
#include "tracking/seeder.hpp"

namespace trigon::tracking {
namespace {

constexpr const char* doing = "seeding tracks";

/// Lays arrays out one after another in a block of memory; with a null block, only measures them.
class Carver {
public:
    explicit Carver(std::byte* block) : block_(block) {}

    template <typename T>
    void operator()(T*& array, std::size_t count)
    {
        constexpr std::size_t alignment = 32;
        array = block_ == nullptr ? nullptr : reinterpret_cast<T*>(block_ + bytes_);
        bytes_ += (count * sizeof(T) + alignment - 1) / alignment * alignment;
    }
    [[nodiscard]] std::size_t bytes() const { return bytes_; }

private:
    std::byte* block_;
    std::size_t bytes_ = 0;
};

/// What goes to the GPU in one copy, cleared tallies included.
struct Parcel {
    Tally* tallies = nullptr;
    EventSpan* events = nullptr;
    int* firstInner = nullptr;
    int* inner = nullptr;
    Vec3d* positions = nullptr;
    std::uint16_t* levels = nullptr;

    void carve(Carver& carve, const Packet& packet, const LayerGraph& graph)
    {
        carve(tallies, StageCount * (packet.eventCount + 1));
        carve(events, packet.eventCount);
        carve(firstInner, graph.firstInner().size());
        carve(inner, graph.inner().size());
        carve(positions, packet.hitCount);
        carve(levels, packet.hitCount);
    }
};

/// Carves `block`, after growing it if `layOut` needs more. Its stream must be idle.
template <typename LayOut>
void fit(DeviceBuffer<std::byte>& block, LayOut layOut)
{
    Carver measure(nullptr);
    layOut(measure);
    if (measure.bytes() > block.size()) {
        block = {};
        try {
            block = DeviceBuffer<std::byte>(measure.bytes() + measure.bytes() / 4);
        } catch (const GpuFull& full) {
            throw full.withCure("Lower workers, raise cuts.pt_min, or run it on the CPU.");
        }
        checkCuda(cudaStreamSynchronize(nullptr), doing);
    }
    Carver carve(block.data());
    layOut(carve);
}

class GpuSeeder : public Seeder {
public:
    explicit GpuSeeder(const SeedingTask& task) : task_(task)
    {
        checkCuda(cudaGetDevice(&device_), doing);
        packet_.limits = task.limits;
        packet_.kinkLimit = kinkLimit(task.limits);
        packet_.hasLayerZero = task.graph.layerOf(0) == 0;
        packet_.levelCount = task.graph.size();
    }
    GpuSeeder(const GpuSeeder&) = delete;
    GpuSeeder& operator=(const GpuSeeder&) = delete;
    ~GpuSeeder() override
    {
        if (stream_ != nullptr) {
            cudaStreamSynchronize(stream_);
            cudaStreamDestroy(stream_);
        }
    }

    void start(std::span<const Event> events) override
    {
        checkCuda(cudaSetDevice(device_), doing);
        if (stream_ == nullptr) {
            checkCuda(cudaStreamCreateWithFlags(&stream_, cudaStreamNonBlocking), doing);
        }
        send(events);
        const Tally hits = packet_.hitCount;
        const Tally guesses[StageCount]{8 * hits, hits, hits / 4};
        for (const Stage stage : {Cells, Links, Chains}) {
            reserve(stage, std::min<Tally>(guesses[stage], 1U << 24U));
        }
        sortHits<<<packet_.eventCount, sortThreads, 0, stream_>>>(packet_);
        launchFrom(Cells);
    }

    std::vector<Seeds> finish() override
    {
        const int perStage = packet_.eventCount + 1;
        std::vector<Tally> tallies = fetch<Tally>(packet_.tallies, StageCount * perStage);
        for (const Stage stage : {Cells, Links, Chains}) {
            if (tallies[stage * perStage] > packet_.capacities[stage]) {
                task_.sink->throwIfCancelled();
                reserve(stage, tallies[stage * perStage]);
                checkCuda(cudaMemsetAsync(packet_.tallies + stage * perStage, 0,
                                          (StageCount - stage) * perStage * sizeof(Tally), stream_),
                          doing);
                launchFrom(stage);
                tallies = fetch<Tally>(packet_.tallies, tallies.size());
            }
        }
        std::vector<Seeds> seeds(spans_.size());
        for (std::size_t event = 0; event < seeds.size(); ++event) {
            seeds[event].doubletCount = tallies[Cells * perStage + 1 + event];
            seeds[event].linkCount = tallies[Links * perStage + 1 + event];
        }
        share(fetch<Quadruplet>(packet_.chains, tallies[Chains * perStage]), &Seeds::quadruplets,
              seeds);
        if (task_.listsDoublets && tallies[0] > 0) {
            unsortCells<<<blocks(), stageThreads, 0, stream_>>>(packet_);
            checkLaunch(doing);
            share(fetch<Doublet>(packet_.cells, tallies[0]), &Seeds::doublets, seeds);
        }
        return seeds;
    }

    [[nodiscard]] std::size_t arenaBytes() const override
    {
        return arenas_[Cells].size() + arenas_[Links].size();
    }

private:
    static unsigned blocks() { return 8 * gpu().multiprocessors; }

    void send(std::span<const Event> events)
    {
        spans_.clear();
        int hits = 0;
        int starts = 0;
        for (const Event& event : events) {
            const int sectors = sectorsFor(event.size(), packet_.levelCount);
            spans_.push_back({hits, static_cast<int>(event.size()), starts, sectors});
            hits += spans_.back().hits;
            starts += packet_.levelCount * sectors + 1;
        }
        packet_.eventCount = static_cast<int>(events.size());
        packet_.hitCount = hits;
        Parcel there;
        fit(hits_, [&](Carver& carve) {
            there.carve(carve, packet_, task_.graph);
            carve(packet_.starts, starts);
            carve(packet_.leastRadii, events.size() * packet_.levelCount);
            carve(packet_.hits, hits);
            carve(packet_.tags, hits);
            carve(packet_.heads, hits);
        });
        packet_.tallies = there.tallies;
        packet_.events = there.events;
        packet_.firstInner = there.firstInner;
        packet_.inner = there.inner;
        packet_.positions = there.positions;
        packet_.levels = there.levels;
        const std::size_t bytes = pack(events);
        checkCuda(
            cudaMemcpyAsync(hits_.data(), staging_.data(), bytes, cudaMemcpyHostToDevice, stream_),
            doing);
    }

    /// Fills the staging memory, and returns the bytes used.
    std::size_t pack(std::span<const Event> events)
    {
        Parcel here;
        Carver measure(nullptr);
        here.carve(measure, packet_, task_.graph);
        if (measure.bytes() > staging_.size()) {
            staging_ = PinnedBlock(measure.bytes());
        }
        Carver carve(staging_.data());
        here.carve(carve, packet_, task_.graph);
        std::fill_n(here.tallies, StageCount * (packet_.eventCount + 1), 0);
        std::ranges::copy(spans_, here.events);
        std::ranges::copy(task_.graph.firstInner(), here.firstInner);
        std::ranges::copy(task_.graph.inner(), here.inner);
        for (std::size_t i = 0; i < events.size(); ++i) {
            const auto positions = std::as_bytes(std::span(events[i].positions));
            copyPastCaches(reinterpret_cast<std::byte*>(here.positions + spans_[i].firstHit),
                           positions.data(), positions.size());
            std::ranges::copy(events[i].levels, here.levels + spans_[i].firstHit);
        }
        return carve.bytes();
    }

    /// What the stage has stored is lost if its arena grows.
    void reserve(Stage stage, Tally count)
    {
        if (count <= packet_.capacities[stage]) {
            return;
        }
        constexpr const char* nouns[StageCount]{"doublets", "links", "quadruplets"};
        count += count / 4;
        requireRoom(static_cast<double>(count), stage == Chains ? sizeof(Quadruplet) : 0,
                    nouns[stage]);
        fit(arenas_[stage], [&](Carver& carve) {
            if (stage == Cells) {
                carve(packet_.cells, count);
                carve(packet_.nodes, count);
                carve(packet_.linkHeads, count);
            } else if (stage == Links) {
                carve(packet_.links, count);
            } else {
                carve(packet_.chains, count);
            }
        });
        packet_.capacities[stage] = count;
    }

    void launchFrom(Stage stage)
    {
        if (stage <= Cells) {
            findCells<<<blocks(), stageThreads, 0, stream_>>>(packet_);
        }
        if (stage <= Links) {
            linkCells<<<blocks(), stageThreads, 0, stream_>>>(packet_);
        }
        findChains<<<blocks(), stageThreads, 0, stream_>>>(packet_);
        checkLaunch(doing);
    }

    template <typename T>
    std::vector<T> fetch(const void* source, std::size_t count)
    {
        std::vector<T> values(count);
        const std::span<std::byte> bytes = std::as_writable_bytes(std::span(values));
        for (std::size_t done = 0; done < bytes.size(); done += staging_.size()) {
            const std::size_t part = std::min(staging_.size(), bytes.size() - done);
            checkCuda(cudaMemcpyAsync(staging_.data(), static_cast<const std::byte*>(source) + done,
                                      part, cudaMemcpyDeviceToHost, stream_),
                      doing);
            checkCuda(cudaStreamSynchronize(stream_), doing);
            std::copy_n(staging_.data(), part, &bytes[done]);
        }
        return values;
    }

    /// Hands each row of the packet to its event.
    template <typename Row>
    void share(const std::vector<Row>& rows, std::vector<Row> Seeds::* list,
               std::vector<Seeds>& seeds) const
    {
        for (Row row : rows) {
            const auto span =
                std::prev(std::ranges::upper_bound(spans_, row[0], {}, &EventSpan::firstHit));
            for (int& hit : row) {
                hit -= span->firstHit;
            }
            (seeds[span - spans_.begin()].*list).push_back(row);
        }
    }

    const SeedingTask& task_;
    int device_ = 0;
    cudaStream_t stream_ = nullptr;
    Packet packet_{};
    std::vector<EventSpan> spans_;
    PinnedBlock staging_;
    DeviceBuffer<std::byte> hits_;
    DeviceBuffer<std::byte> arenas_[StageCount];
};

} // namespace

std::unique_ptr<Seeder> makeGpuSeeder(const SeedingTask& task)
{
    return std::make_unique<GpuSeeder>(task);
}

} // namespace trigon::tracking
