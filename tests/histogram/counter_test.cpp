#include "histogram/plain_histogram.hpp"
#include "support/registry.hpp"

#include <QTest>
#include <hwy/targets.h>

namespace trigon::test {
namespace {

using namespace histogram;

QString differenceOnCpu(const BinningProblem& problem)
{
    const CellGrid grid(problem.axes, problem.columns.weighted);
    const Rows rows = problem.columns.rows();
    return differenceFromPlain(problem, grid, *makeCpuCounter(grid, rows));
}

class CounterTest : public QObject {
    Q_OBJECT

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void everySimdTargetAgreesWithABinarySearch()
    {
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (std::uint64_t seed = 0; seed < 90; ++seed) {
                const QString difference = differenceOnCpu(awkwardProblem(seed));
                QVERIFY2(difference.isEmpty(),
                         qPrintable(QString("seed %1: %2").arg(seed).arg(difference)));
            }
        }
    }

    void threadsAgreeWithABinarySearch()
    {
        for (const std::uint64_t seed : {1, 2}) {
            QCOMPARE(differenceOnCpu(awkwardProblem(seed, 600'001)), QString());
        }
    }

    void onlyEvenAxesGetTheFormula()
    {
        QVERIFY(AxisSlots(Axis::linear(0.9, 1.1, 1'000'000)).even());
        QVERIFY(AxisSlots(Axis({0, 0.1, 0.2, 0.3})).even());
        QVERIFY(!AxisSlots(Axis({0, 1, 3})).even());
        QVERIFY(!AxisSlots(Axis({-1.7e308, 1.7e308})).even());
    }

    void oneBinTakesMoreThanTwoToThe32()
    {
        const std::vector axes{Axis()};
        const CellGrid grid(axes, false);
        const std::vector values((1 << 16) + 1, 0.5); // few enough to stay in the cache
        const Rows rows{std::ssize(values), {values.data()}};
        for (const int times : {257, 1 << 16}) { // past float32's integers, and past 32 bits
            QCOMPARE(countRepeatedly(grid, *makeCpuCounter(grid, rows), rows.count, times),
                     rows.count * times);
        }
    }
};

const bool registered = registerTest<CounterTest>();

} // namespace
} // namespace trigon::test

#include "counter_test.moc"
