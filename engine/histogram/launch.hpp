#pragma once

#include "core/frame.hpp"
#include "device/gpu.hpp"
#include "device/tuner.hpp"
#include "histogram/strategy.hpp"

#include <optional>
#include <vector>

namespace trigon::histogram {

/// One way to count on a GPU.
struct Launch {
    Strategy strategy = Strategy::Hybrid;
    int blockSize = 1024;
    int gridSize = 1;

    bool operator==(const Launch&) const = default;
};

/// What a job fixes of its launch.
struct LaunchWishes {
    Strategy strategy = Strategy::Auto;
    std::optional<int> blockSize;
    std::optional<int> gridSize;
};

/// The places in the histogram of a few rows from all over a table.
class PlaceSample {
public:
    static constexpr int pairs = 1024;

    /// Rows 2i and 2i + 1 of the sample are neighbours in the table.
    explicit PlaceSample(std::vector<int> places);

    /// Where a window of `size` of the `all` places catches the most rows.
    [[nodiscard]] int busiestStart(int size, int all) const;
    /// Equal for samples that are about as peaked and as ordered.
    [[nodiscard]] std::string character() const;

private:
    std::vector<int> sorted_;
    int equalNeighbours_ = 0;
};

/// The shared memory in which a block would hold all places.
std::size_t sharedBytesFor(int places, bool weighted);
/// The shared memory that each block can have while the whole grid is resident.
std::size_t sharedBytesWithin(const Launch& launch, const Gpu& gpu);

/// The launches that the wishes leave open, the likeliest first. `shared` becomes `hybrid` unless
/// the histogram `fits` into a block's shared memory.
std::vector<Launch> launchCandidates(const LaunchWishes& wishes, bool fits, const Gpu& gpu);

/// What could change the winner. Sizes count by their order of magnitude.
struct LaunchProblem {
    std::string source; ///< of the rows
    std::int64_t rows = 0;
    int places = 0;
    bool weighted = false;
    std::string character; ///< of a `PlaceSample`
};

struct TunedLaunch {
    Launch launch;
    std::vector<std::pair<Launch, double>> trials; ///< with their seconds

    [[nodiscard]] Frame stats() const;
};

/// The winner that `tuner` remembers for `problem`, or else the fastest candidate that can be tried
/// within `budgetSeconds`. Without a budget, that is the first.
TunedLaunch tuneLaunch(Tuner& tuner, const LaunchProblem& problem,
                       const std::vector<Launch>& candidates, double budgetSeconds,
                       const std::function<double(const Launch&)>& secondsOf);

} // namespace trigon::histogram
