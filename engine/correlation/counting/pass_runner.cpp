#include "correlation/counting/pass_runner.hpp"

#include "core/ranks.hpp"
#include "core/work_loop.hpp"
#include "correlation/counting/randoms_memo.hpp"
#include "device/gpu_full.hpp"

#include <fmt/format.h>

namespace trigon::correlation {
namespace {

/// More cells than this take too long to picture, and no screen shows them.
constexpr std::size_t mostCellsInFrame = std::size_t{1} << 24U;

/// Calls `visit(cell in the tally, cell among the term's own)` for all of one term.
template <typename Visit>
void forCellsOfTerm(const TallyShape& shape, int term, Visit visit)
{
    for (int plane = 0; plane < shape.planes(); ++plane) {
        for (std::size_t bin = 0; bin < shape.bins; ++bin) {
            visit(shape.cellOf(plane, term, bin), plane * shape.bins + bin);
        }
    }
}

/// Lets the ranks share a pass. What a rank holds is `total` plus what its counter has found.
void dealAmongRanks(Work& work, Histogram& total, const Counter& counter)
{
    work.takeSums = [&] {
        Histogram held = total;
        counter.addTo(held);
        // A counter cannot forget, so `total` goes into debt.
        std::ranges::transform(total.counts, held.counts, total.counts.begin(), std::minus());
        std::ranges::transform(total.sums, held.sums, total.sums.begin(), std::minus());
        Frame sums;
        putHistogram(sums, "held", held);
        return sums;
    };
    work.addSums = [&](const Frame& sums) { total += getHistogram(sums, "held"); };
}

} // namespace

PassSeries seriesOf(const Census& census, const Sample& sample, std::optional<int> knownTerm)
{
    PassSeries series{census.name, census.shape(sample)};
    for (const Term& term : census.terms) {
        series.passesOfTerm.push_back(term.usesRandoms() ? sample.subsets() : 1);
    }
    if (knownTerm) {
        series.passesOfTerm.at(*knownTerm) = 0;
    }
    series.makePass = [&census, &sample, knownTerm](int subset) {
        return census.pass(sample, subset, knownTerm);
    };
    series.makeCounter = census.makeCounter;
    return series;
}

PassRunner::PassRunner(const CatalogJob& job, Context& context)
    : context_(&context), checkpointSeconds_(60 * job.checkpointMinutes)
{
    if (job.resume) {
        checkpoint_ = context.loadCheckpoint().value_or(Frame());
        context.sink().log(checkpoint_.arrays.empty()
                               ? "There is no checkpoint, so the count starts afresh."
                               : "Resuming from the checkpoint.");
    }
}

Tally PassRunner::run(const Census& census, const Sample& sample, const Picture& picture)
{
    const int last = static_cast<int>(census.terms.size()) - 1;
    if (!census.terms.back().onlyRandoms() || sample.slab()) { // a slab depends on the data
        return run(seriesOf(census, sample), picture);
    }
    const TallyShape shape = census.shape(sample);
    const RandomsMemo memo(census.identity + sample.randomsIdentity(), *context_);
    // A resumed count goes on as it began, whatever other jobs have counted since.
    const std::string reusedKey = census.name + "/reused";
    Ranks& ranks = context_->ranks();
    const bool begun = !checkpoint_.attributes[reusedKey].isNull();
    const auto kept = !begun && ranks.leads() ? memo.recall() : nullptr;
    if (!begun) {
        checkpoint_.attributes.set(reusedKey, kept ? 1 : 0);
    }
    if (ranks.agree(checkpoint_.attributes[reusedKey]) == 1 && !kept) {
        return run(seriesOf(census, sample, last), picture);
    }
    if (kept) {
        context_->sink().log(
            fmt::format("{} is that of an earlier job with the same randoms and bins.",
                        census.terms.back().name));
        PassSeries series = seriesOf(census, sample, last);
        series.known = Histogram(shape.cells(), shape.weighted);
        forCellsOfTerm(shape, last, [&](std::size_t cell, std::size_t own) {
            series.known.addCell(cell, *kept, own);
        });
        return run(series, picture);
    }
    const Stopwatch spent;
    Tally tally = run(seriesOf(census, sample), picture);
    if (!ranks.leads()) {
        return tally;
    }
    Histogram term(shape.planes() * shape.bins, shape.weighted);
    forCellsOfTerm(shape, last, [&](std::size_t cell, std::size_t own) {
        term.addCell(own, tally.histogram, cell);
    });
    memo.remember(std::move(term), spent.seconds());
    return tally;
}

Tally PassRunner::run(const PassSeries& series, const Picture& picture)
{
    context_->sink().phase("Counting " + series.name);
    Histogram total = series.known.counts.empty()
                          ? Histogram(series.shape.cells(), series.shape.weighted)
                          : series.known;
    Position position;
    const auto saved = [&](const char* key) { return checkpoint_.attributes[series.name + key]; };
    if (!saved("/pass").isNull()) {
        total = getHistogram(checkpoint_, series.name);
        position = {static_cast<int>(saved("/pass").integer()), saved("/done").integer(),
                    saved("/counter").text()};
    }
    const Value start =
        context_->ranks().agree(Value::List{position.pass, position.done, position.counter});
    position = {static_cast<int>(start.list()[0].integer()), start.list()[1].integer(),
                start.list()[2].text()};
    for (; position.pass < series.passes(); position = {position.pass + 1}) {
        try {
            runPass(series, position, total, picture);
        } catch (const GpuFull& full) {
            throw full.withCure(
                "Count it in slabs with `part`, `split` the randoms, use fewer bins "
                "or jackknife regions, or run it on the CPU.");
        }
    }
    record(series.name, position, total);
    return {std::move(total), {}};
}

void PassRunner::runPass(const PassSeries& series, const Position& start, Histogram& total,
                         const Picture& picture)
{
    const Pass pass = series.makePass(start.pass);
    if (pass.groups.empty()) {
        return;
    }
    const std::unique_ptr<Counter> counter = series.makeCounter(pass, context_->sink());
    if (start.done > 0 && start.counter != counter->name()) {
        throw InputError("resume",
                         fmt::format("the checkpoint is of the {}, and this would be the {}. "
                                     "Resume with the same device and algorithm.",
                                     start.counter, counter->name()));
    }
    const auto soFar = [&] {
        Histogram sum = total;
        counter->addTo(sum);
        return sum;
    };

    Work work;
    work.items = counter->items();
    work.granule = counter->granule();
    work.alreadyDone = start.done;
    work.progressFrom = 1.0 * start.pass / series.passes();
    work.progressTo = (start.pass + 1.0) / series.passes();
    work.process = [&](std::int64_t first, std::int64_t last) { counter->process(first, last); };
    work.checkpointDue = [&] {
        return !context_->resultPath().empty() && sinceCheckpoint_.seconds() >= checkpointSeconds_;
    };
    work.checkpoint = [&](std::int64_t done) {
        record(series.name, {start.pass, done, counter->name()}, soFar());
        context_->saveCheckpoint(checkpoint_);
        sinceCheckpoint_ = {};
    };
    dealAmongRanks(work, total, *counter);
    if (picture && series.shape.cells() <= mostCellsInFrame) {
        work.snapshot = [&](std::int64_t done) {
            Tally tally{soFar(), {}};
            for (int term = 0; term < series.shape.terms; ++term) {
                const int passes = series.passesOfTerm[term];
                tally.shares.push_back(
                    start.pass >= passes ? 1 : (start.pass + counter->share(term, done)) / passes);
            }
            return picture(tally);
        };
    }
    runWork(work, *context_);
    counter->addTo(total);
}

void PassRunner::record(const std::string& name, const Position& position, const Histogram& total)
{
    putHistogram(checkpoint_, name, total);
    checkpoint_.attributes.set(name + "/pass", position.pass);
    checkpoint_.attributes.set(name + "/done", position.done);
    checkpoint_.attributes.set(name + "/counter", position.counter);
}

} // namespace trigon::correlation
