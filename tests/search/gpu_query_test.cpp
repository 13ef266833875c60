#include "core/random.hpp"
#include "core/toml.hpp"
#include "device/gpu.hpp"
#include "search/job.hpp"
#include "search/puzzles.hpp"
#include "search/searcher.hpp"
#include "search/solver.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

using namespace search;

/// With 1,000 steps between rebalancings, the queues of `adaptive` overflow.
constexpr std::array divisions{"strategy = 'auto'",
                               "strategy = 'per_query'",
                               "strategy = 'branch'",
                               "strategy = 'adaptive'",
                               "strategy = 'adaptive'\nrebalance_steps = 1000",
                               "strategy = 'forest'",
                               "strategy = 'forest'\ntrees = 5",
                               "strategy = 'shared_stack'"};

QString differenceUnderAnyStrategy(const Lists& expected, const Puzzle& puzzle)
{
    QString difference;
    for (const char* const keys : divisions) {
        difference += differenceFrom(expected, puzzle, Device::Cuda, keys);
    }
    return difference;
}

Frame solveOn(Device device, const Puzzle& puzzle, const std::string& keys)
{
    Scratch folder;
    return solve(querySolver(), puzzle.job(folder, keys), folder.path(), device);
}

/// Uniform points in a unit cube, each the centre of a ball.
Puzzle ballsRoundEach(int points, double radius)
{
    Puzzle puzzle{.dimensions = 3, .ball = true, .size = radius};
    for (Random random(1); std::ssize(puzzle.points) < points;) {
        puzzle.points.push_back({random.uniform(), random.uniform(), random.uniform()});
    }
    return puzzle;
}

class GpuQueryTest : public QObject {
    Q_OBJECT
private slots:
    void equalsPlainLoops()
    {
        for (int seed = 0; seed < 48; ++seed) {
            const int points = std::array{0, 1, 33, 512, 513, 1100, 5000}.at(seed % 7);
            const Puzzle puzzle = Puzzle::random(seed, points, 60);
            QCOMPARE(differenceUnderAnyStrategy(puzzle.plainAnswer(), puzzle), "");
        }
    }

    /// Small enough to run under a sanitizer.
    void oneDeepTreeEqualsPlainLoops()
    {
        const Puzzle puzzle = Puzzle::random(7, 20'000, 6);
        QCOMPARE(differenceUnderAnyStrategy(puzzle.plainAnswer(), puzzle), "");
    }

    void manyQueriesEqualTheCpus()
    {
        const Puzzle puzzle = Puzzle::random(3, 20'000, 200'000);
        const Frame onCpu = solveOn(Device::Cpu, puzzle, "output = 'counts'");
        for (const std::string keys : divisions) {
            const Frame onGpu = solveOn(Device::Cuda, puzzle, keys + "\noutput = 'counts'");
            QVERIFY2(onGpu.at("counts").toDoubles() == onCpu.at("counts").toDoubles(),
                     keys.c_str());
        }
    }

    /// Large arrays travel in pieces, the last of them partly filled.
    void largeTablesEqualTheCpus()
    {
        const Puzzle puzzle = ballsRoundEach(600'001, 0.01);
        const Frame onCpu = solveOn(Device::Cpu, puzzle, "");
        const Frame onGpu = solveOn(Device::Cuda, puzzle, "");
        for (const char* const name : {"counts", "offsets", "indices"}) {
            QVERIFY2(std::ranges::equal(onGpu.at(name).bytes(), onCpu.at(name).bytes()), name);
        }
    }

    /// A tree whose siblings overlapped would give the same answers, only slowly.
    void aPointLiesInOneNodeOfEachHeight()
    {
        for (const auto& [points, heights] : {std::pair{2000, 7}, {100'000, 13}}) {
            const Frame result = solveOn(Device::Cuda, ballsRoundEach(points, 0),
                                         "output = 'counts'\nstrategy = 'per_query'");
            QCOMPARE_LT(result.at("stats/nodes_visited").at(0), 1.01 * heights * points);
        }
    }

    void autoGivesFewLargeQueriesToTeams()
    {
        Puzzle puzzle = Puzzle::random(3, 100'000, 1);
        puzzle.size.reset();
        const auto choice = [&](double radius) {
            puzzle.queries = NumberRows{{3, 3, 3, radius}};
            return solveOn(Device::Cuda, puzzle, "").attributes["stats/strategy"].text();
        };
        QCOMPARE(choice(0.01), "per_query");
        QCOMPARE(choice(3), "shared_stack");
    }

    void listsInBatchesWhenShortOfMemory()
    {
        if constexpr (withCuda) {
            Puzzle puzzle = Puzzle::random(2, 3000, 0);
            puzzle.size = 0.5;
            puzzle.queries = Puzzle::random(4, 100, 0).points;
            const Frame expected = solveOn(Device::Cpu, puzzle, "");
            Scratch folder;
            const Job job = queryKind().accept(parseToml(puzzle.job(folder)), folder.path());
            Sink sink;
            Cache cache;
            ResultStore store;
            Context context(Device::Cuda, sink, cache, store);
            const Inputs inputs = loadInputs(job.read<QueryJob>(), context);
            std::vector<std::int64_t> indices(expected.at("indices").size());
            QVERIFY(indices.size() > 2000);
            searchOnGpu(inputs, {}, {}, 200)
                ->list(0, expected.at("offsets").values<std::int64_t>(), indices);
            QVERIFY(std::ranges::equal(indices, expected.at("indices").values<std::int64_t>()));
        }
    }
};

const bool registered = registerTest<GpuQueryTest>();

} // namespace
} // namespace trigon::test

#include "gpu_query_test.moc"
