#include "tracking/solver.hpp"

#include "core/memory.hpp"
#include "core/ranks.hpp"
#include "core/text.hpp"
#include "core/work_loop.hpp"
#include "tracking/event_picture.hpp"
#include "tracking/ledger.hpp"

#include <fmt/format.h>

#include <numeric>

namespace trigon::tracking {
namespace {

constexpr const char* useSummary = "Set output = \"summary\", or take fewer events.";

double generatedTableBytes(const SeedingJob& job, const EventSource& source)
{
    constexpr double bytesPerRow = 56;
    return job.generate && job.output == Output::Full
               ? bytesPerRow * source.hitsPerEvent() * static_cast<double>(source.size())
               : 0;
}

void logTotals(const Frame& summary, Sink& sink)
{
    const auto total = [&](const char* name) {
        const auto counts = summary.at(name).values<std::int64_t>();
        return formatCount(std::reduce(counts.begin(), counts.end()));
    };
    sink.log(fmt::format("Events: {}, hits: {}, doublets: {}, links: {}, quadruplets: {}",
                         formatCount(summary.at("events").size()), total("n_hits"),
                         total("n_doublets"), total("n_links"), total("n_quadruplets")));
    if (summary.has("efficiency")) {
        sink.log(fmt::format("Found {} of {} reconstructable particles; {} quadruplets are fake",
                             total("n_found"), total("n_reconstructable"), total("n_fake")));
    }
}

/// The leader's ledger gets every event.
void seedAll(const SeedingJob& job, EventSource& source, Ledger& ledger, Context& context)
{
    context.sink().phase("Seeding tracks");
    Crew crew(job, context);
    const int ranks = context.ranks().size();
    Work work{.items = source.size(), .granule = crew.helping(source.hitsPerEvent())};
    if (ranks > 1) {
        work.granule = std::clamp<std::int64_t>(work.items / ranks / 2, 1, work.granule);
    }
    work.process = [&](std::int64_t first, std::int64_t last) {
        const std::span<const Event> events = source.load(first, last);
        crew.seed(events, [&](std::size_t index, Report report) {
            ledger.enter(first + index, events[index], std::move(report));
        });
        source.unload();
        if (job.output == Output::Full) {
            requireMemory(2 * ledger.listBytes(), "The list of doublets", useSummary);
        }
    };
    work.snapshot = [&](std::int64_t done) { return ledger.summary(done); };
    work.takeOutputs = [&](std::int64_t first, std::int64_t last) {
        return ledger.takeBatch(first, last);
    };
    work.putOutputs = [&](std::int64_t first, std::int64_t /*last*/, const Frame& batch) {
        ledger.enterBatch(first, batch);
    };
    runWork(work, context);
}

void solve(const Job& given, Context& context)
{
    const auto job = given.read<SeedingJob>();
    const LayerGraph graph(job.layerPairs);
    EventSource source(job, graph, context);
    requireMemory(Ledger::bytesPerEvent * static_cast<double>(source.size()),
                  formatCount(source.size()) + " events", "Take fewer.");
    requireMemory(2 * generatedTableBytes(job, source), "The table of generated hits", useSummary);
    Ledger ledger(source, job.output, source.size());
    seedAll(job, source, ledger, context);
    if (!context.ranks().leads()) {
        return;
    }
    const Frame summary = ledger.summary(source.size());
    logTotals(summary, context.sink());
    context.write(summary);
    if (job.output == Output::Summary) {
        return;
    }
    std::vector<std::int64_t> firstNumbers;
    if (job.generate) {
        context.fileIo([&] {
            auto [hits, starts] = source.generatedTable();
            context.write(hits);
            firstNumbers = std::move(starts);
        });
    }
    context.write(ledger.takeLists(firstNumbers));
}

/// Times a few events, their generation included.
Estimate estimate(const Job& given, Context& context)
{
    const auto job = given.read<SeedingJob>();
    const LayerGraph graph(job.layerPairs);
    EventSource source(job, graph, context);
    Crew crew(job, context);
    const std::int64_t tried = std::min<std::int64_t>(source.size(), 2 * crew.size());
    Ledger ledger(source, job.output, tried);
    const Stopwatch clock;
    const std::span<const Event> events = source.load(0, tried);
    crew.seed(events, [&](std::size_t index, Report report) {
        ledger.enter(index, events[index], std::move(report));
    });
    const auto count = static_cast<double>(source.size());
    const double scale = count / std::max(1.0, static_cast<double>(tried));
    const double seconds = scale * clock.seconds();

    const double output = scale * ledger.listBytes() + generatedTableBytes(job, source);
    const double held =
        job.generate ? std::min(count, 1.0 * crew.helping(source.hitsPerEvent())) : count;
    const double input = Event::bytesPerHit * source.hitsPerEvent() * held;
    const double counts = Ledger::bytesPerEvent * count;
    return {seconds / 4, 2 * seconds, input + counts + 2 * output, counts / 3 + output,
            output > 1e9 ? "A summary leaves out the long lists." : ""};
}

} // namespace

const Solver& seedingSolver()
{
    static const Solver solver{
        &seedingKind(), solve, estimate, {{eventQuestion, pictureEvent}}, true};
    return solver;
}

} // namespace trigon::tracking
