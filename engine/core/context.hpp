#pragma once

#include "core/cache.hpp"
#include "core/frame.hpp"
#include "core/sink.hpp"
#include "core/stopwatch.hpp"

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

namespace trigon {

class Ranks;

enum class Device : std::uint8_t { Cpu, Cuda };

/// Consecutive rows of a dataset that no process need hold whole. Blocks come in order, from row 0.
struct RowBlock {
    std::string name;
    Array rows;
    std::size_t first = 0;
    std::size_t total = 0; ///< rows in the dataset
};

/// Where a solver's output goes. This base keeps the result in memory and has no checkpoints, as
/// previews and tests want it; `run` stores both in files.
class ResultStore {
public:
    ResultStore() = default;
    ResultStore(const ResultStore&) = delete;
    ResultStore& operator=(const ResultStore&) = delete;
    virtual ~ResultStore() = default;

    /// Adds arrays and attributes to the result.
    virtual void write(const Frame& part) { result_.merge(part); }
    virtual void writeRows(const RowBlock& block);
    /// The result's path, beside which further files go; empty if nothing should be written.
    [[nodiscard]] virtual std::filesystem::path path() const { return {}; }

    /// For the checkpoint that the next `saveCheckpoint` completes. `loadCheckpoint` leaves these
    /// out: each rank gets its share from `io::readCheckpointRows`.
    virtual void addCheckpointRows(const RowBlock& /*block*/) {}
    virtual void saveCheckpoint(const Frame& /*state*/) {}
    /// The state last saved, if any. Refuses that of another job.
    virtual std::optional<Frame> loadCheckpoint() { return std::nullopt; }

    [[nodiscard]] const Frame& inMemory() const { return result_; }

private:
    Frame result_;
};

/// Everything that a solver may use besides its parameters. OpenMP's thread count is already set.
class Context {
public:
    /// For a process on its own.
    Context(Device device, Sink& sink, Cache& cache, ResultStore& store);
    Context(Device device, Ranks& ranks, Sink& sink, Cache& cache, ResultStore& store)
        : device_(device), ranks_(&ranks), sink_(&sink), cache_(&cache), store_(&store)
    {
    }

    [[nodiscard]] Device device() const { return device_; }
    [[nodiscard]] Ranks& ranks() const { return *ranks_; }
    [[nodiscard]] Sink& sink() const { return *sink_; }
    [[nodiscard]] Cache& cache() const { return *cache_; }
    [[nodiscard]] std::filesystem::path resultPath() const { return store_->path(); }

    /// Runs `work`, which reads or writes files, outside `computeSeconds`.
    template <typename Work>
    auto fileIo(Work work)
    {
        const Pause pause(*this);
        return work();
    }

    /// Records a file that the job reads, for the result's checksums and a checkpoint's identity.
    void noteInput(const std::filesystem::path& file);
    [[nodiscard]] const std::vector<std::filesystem::path>& inputs() const { return inputs_; }

    void write(const Frame& part);
    void writeRows(const RowBlock& block);
    void addCheckpointRows(const RowBlock& block);
    void saveCheckpoint(const Frame& state);
    std::optional<Frame> loadCheckpoint();

    /// Sends `make()` to the sink if a frame is wanted and due. Frames are spaced so that making
    /// them takes under 5% of the time.
    void offerFrame(const std::function<Frame()>& make);

    /// Wall time since construction, less file I/O.
    [[nodiscard]] double computeSeconds() const { return clock_.seconds() - ioSeconds_; }

private:
    class Pause {
    public:
        explicit Pause(Context& context) : context_(&context), start_(context.computeSeconds()) {}
        Pause(const Pause&) = delete;
        Pause& operator=(const Pause&) = delete;
        ~Pause() { context_->ioSeconds_ = context_->clock_.seconds() - start_; }

    private:
        Context* context_;
        double start_;
    };

    static constexpr double shortestFrameGap = 0.1;

    Device device_;
    Ranks* ranks_;
    Sink* sink_;
    Cache* cache_;
    ResultStore* store_;
    std::vector<std::filesystem::path> inputs_;
    Stopwatch clock_;
    double ioSeconds_ = 0;
    double nextFrameSeconds_ = shortestFrameGap;
};

} // namespace trigon
