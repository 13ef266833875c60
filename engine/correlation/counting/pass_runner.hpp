#pragma once

#include "correlation/counting/term_sums.hpp"

namespace trigon::correlation {

/// A count as a series of passes.
struct PassSeries {
    std::string name;
    TallyShape shape;
    /// For each term, the number of leading passes that hold it; 0 if it is known already.
    std::vector<int> passesOfTerm;
    std::function<Pass(int)> makePass;
    std::function<std::unique_ptr<Counter>(const Pass&, Sink&)> makeCounter;
    /// What is known before the first pass; may be empty.
    Histogram known;

    [[nodiscard]] int passes() const { return std::ranges::max(passesOfTerm); }
};

using Picture = std::function<Frame(const Tally&)>;

/// Runs the counts of one job, one after the other, with frames and checkpoints. The ranks share
/// the work, and only the leader's tallies hold it.
class PassRunner {
public:
    PassRunner(const CatalogJob& job, Context& context);

    /// `picture` makes frames of the unfinished tally; it may be empty.
    Tally run(const PassSeries& series, const Picture& picture);
    /// The same for a census, whose term of randoms alone is reused where it can be.
    Tally run(const Census& census, const Sample& sample, const Picture& picture);

private:
    /// Where a series stands: `done` items into `pass`.
    struct Position {
        int pass = 0;
        std::int64_t done = 0;
        std::string counter;
    };

    void runPass(const PassSeries& series, const Position& start, Histogram& total,
                 const Picture& picture);
    void record(const std::string& name, const Position& position, const Histogram& total);

    Context* context_;
    double checkpointSeconds_;
    Stopwatch sinceCheckpoint_;
    Frame checkpoint_;
};

/// A pass for each subset of the randoms.
PassSeries seriesOf(const Census& census, const Sample& sample, std::optional<int> knownTerm = {});

} // namespace trigon::correlation
