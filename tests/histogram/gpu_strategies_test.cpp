#include "histogram/plain_histogram.hpp"
#include "histogram/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <cmath>

namespace trigon::test {
namespace {

using namespace histogram;

std::unique_ptr<RowCounter> onGpu([[maybe_unused]] const CellGrid& grid,
                                  [[maybe_unused]] const Rows& rows,
                                  [[maybe_unused]] const LaunchWishes& wishes,
                                  [[maybe_unused]] Sink& sink)
{
    if constexpr (withCuda) {
        return makeGpuCounter(grid, rows, wishes, sink);
    }
    return nullptr;
}

class GpuStrategiesTest : public QObject {
    Q_OBJECT

    RecordingSink sink_;

private slots:
    void everyLaunchAgreesWithABinarySearch()
    {
        for (std::uint64_t seed = 0; seed < 30; ++seed) {
            const BinningProblem problem = awkwardProblem(seed);
            const CellGrid grid(problem.axes, problem.columns.weighted);
            const Rows rows = problem.columns.rows();
            for (const Strategy strategy : gpuStrategies) {
                for (const LaunchWishes& wishes :
                     {LaunchWishes{strategy}, {strategy, 32, 1}, {strategy, 96, 2'000'000'000}}) {
                    const QString difference =
                        differenceFromPlain(problem, grid, *onGpu(grid, rows, wishes, sink_));
                    QVERIFY2(difference.isEmpty(),
                             qPrintable(QString("seed %1, %2: %3")
                                            .arg(seed)
                                            .arg(choiceName(strategy).c_str(), difference)));
                }
            }
        }
    }

    void trialsLeaveTheCountsAlone()
    {
        const BinningProblem problem = awkwardProblem(6, 10'000'000);
        const CellGrid grid(problem.axes, false);
        const Rows rows = problem.columns.rows();
        QCOMPARE(differenceFromPlain(problem, grid, *onGpu(grid, rows, {}, sink_)), QString());
    }

    void sharedSaysWhenItRunsAsHybrid()
    {
        const std::vector axes{Axis::linear(0, 1, 1'000'000)};
        const CellGrid grid(axes, false);
        RecordingSink sink;
        const Frame stats = onGpu(grid, {0, {nullptr}}, {Strategy::Shared}, sink)->stats();
        QCOMPARE(stats.attributes["strategy"].text(), "hybrid");
        QCOMPARE(sink.warnings.size(), 1U);
    }

    void oneBinTakesMoreThanTwoToThe32()
    {
        const std::vector axes{Axis()};
        const CellGrid grid(axes, false);
        const std::vector values((1 << 24) + 1, 0.5);
        const Rows rows{std::ssize(values), {values.data()}};
        for (const Strategy strategy : gpuStrategies) {
            const int times = strategy == Strategy::Shared ? 256 : 1;
            QCOMPARE(
                countRepeatedly(grid, *onGpu(grid, rows, {strategy}, sink_), rows.count, times),
                rows.count * times);
        }
    }

    /// The race itself fails if a strategy miscounts.
    void theRaceTimesEveryContender()
    {
        const Frame race = solve(raceSolver(), "size = 16\nbins = [10, 1000000]", {}, Device::Cuda);
        for (const std::string data : {"uniform/", "peaked/", "sorted/", "shuffled/"}) {
            for (const char* contender : {"global", "hybrid", "warp", "auto", "cub"}) {
                QVERIFY(std::ranges::all_of(race.at(data + contender).toDoubles(),
                                            [](double rate) { return rate > 0; }));
            }
            const std::vector<double> shared = race.at(data + "shared").toDoubles();
            QVERIFY(shared.front() > 0 && std::isnan(shared.back()));
            QCOMPARE_LT(race.at(data + "cub_misplaced").at(0), 10);
        }
    }
};

const bool registered = registerTest<GpuStrategiesTest>();

} // namespace
} // namespace trigon::test

#include "gpu_strategies_test.moc"
