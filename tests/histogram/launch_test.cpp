#include "histogram/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

using namespace histogram;

Gpu hopper()
{
    return {"Hopper", 90, 132, 0, 227 * 1024, 228 * 1024};
}

class LaunchTest : public QObject {
    Q_OBJECT

private slots:
    void candidatesKeepToTheWishes()
    {
        const std::vector<Launch> all = launchCandidates({}, true, hopper());
        QCOMPARE(all.size(), 3U * 13);
        for (const Launch& launch : all) {
            QVERIFY(launch.blockSize >= 128 && launch.blockSize <= 1024);
            QVERIFY(launch.gridSize >= 132 && launch.gridSize <= 8 * 132);
        }
        QVERIFY((launchCandidates({Strategy::Shared, 96, 7}, false, hopper()) ==
                 std::vector<Launch>{{Strategy::Hybrid, 96, 7}}));
        QCOMPARE(launchCandidates({Strategy::Warp, 64}, true, hopper()).size(), 4U);
    }

    void residentBlocksShareTheMemory()
    {
        QCOMPARE(sharedBytesWithin({Strategy::Hybrid, 96, 7}, hopper()), 227U * 1024);
        QCOMPARE(sharedBytesWithin({Strategy::Hybrid, 256, 4 * 132}, hopper()), 56U * 1024);
        QCOMPARE(sharedBytesWithin({Strategy::Hybrid, 1024, 8 * 132}, hopper()), 113U * 1024);
    }

    void theWindowCoversTheBusiestPlaces()
    {
        const PlaceSample sample({3, 900, 504, 500, 502, 4});
        QCOMPARE(sample.busiestStart(5, 1000), 500);
        QCOMPARE(sample.busiestStart(9, 1000), 498);
        QCOMPARE(sample.busiestStart(1000, 1000), 0);
        QCOMPARE(PlaceSample({}).busiestStart(5, 1000), 0);
    }

    void theWinnerIsRememberedByProblem()
    {
        const Scratch folder;
        const std::vector<Launch> candidates = launchCandidates({}, true, hopper());
        const Launch best{Strategy::Warp, 256, 264};
        const auto tune = [&](const LaunchProblem& problem) {
            Tuner tuner(folder / "tuning.txt");
            return tuneLaunch(tuner, problem, candidates, 1,
                              [&](const Launch& launch) { return launch == best ? 1e-4 : 2e-4; });
        };
        LaunchProblem problem{"table", 1 << 24, 1000, false, PlaceSample({1, 2, 3, 4}).character()};
        QVERIFY(tune(problem).launch == best);
        const TunedLaunch again = tune(problem);
        QVERIFY(again.launch == best && again.trials.empty());
        problem.character = PlaceSample({1, 1, 1, 1}).character();
        QCOMPARE(tune(problem).stats().at("trials/warp").shape()[0], 3U * 13);
    }

    void trialsKeepToTheirBudget()
    {
        const std::vector<Launch> candidates = launchCandidates({}, false, hopper());
        const auto tune = [&](double budget) {
            const Scratch folder;
            Tuner tuner(folder / "tuning.txt");
            return tuneLaunch(tuner, {"table", 1, 1}, candidates, budget, [](const Launch& launch) {
                return launch.strategy == Strategy::Global ? 1.0 : 10.0;
            });
        };
        QVERIFY(tune(0).trials.empty());
        QVERIFY(tune(0).launch == candidates.front());
        // One trial of each strategy, and then only of the one that has a chance.
        QCOMPARE(tune(25).trials.size(), 3U + 4);
        QCOMPARE(tune(25).launch.strategy, Strategy::Global);
    }
};

const bool registered = registerTest<LaunchTest>();

} // namespace
} // namespace trigon::test

#include "launch_test.moc"
