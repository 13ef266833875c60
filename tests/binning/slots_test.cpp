#include "binning/slot_finder.hpp"
#include "core/random.hpp"
#include "support/registry.hpp"

#include <QTest>

#include <cmath>

namespace trigon::test {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

class SlotsTest : public QObject {
    Q_OBJECT
private slots:
    void edgesFollowTheRecipe()
    {
        const Axis tenths = Axis::linear(0, 1, 10);
        QCOMPARE(tenths.find(0.3), 2); // edge 3 is 0.30000000000000004
        QVERIFY(!tenths.find(1) && !tenths.find(NAN));
        QCOMPARE(tenths.closedAt(1).find(1), 9);
        QVERIFY(Axis::logarithmic(1, 1000, 3).edges() == (std::vector<double>{1, 10, 100, 1000}));
    }

    void findersAgreeWithTheAxisOnAndBesideEdges()
    {
        Random random(1);
        for (const Axis& axis : {Axis::linear(0.9, 1.1, 10), Axis::logarithmic(1e-6, 1e3, 90),
                                 Axis::linear(-5, 5, 40'000)}) {
            const SlotFinder finder(KernelAxis(axis, -infinity, infinity));
            for (const double edge : axis.edges()) {
                for (const double value :
                     {edge, std::nextafter(edge, -infinity), edge * random.uniform(0.5, 2)}) {
                    const int outside = value < axis.min() ? -1 : axis.size();
                    QCOMPARE(finder.slotOf(value), axis.find(value).value_or(outside) + 1);
                }
            }
        }
    }

    void tablesAreRightOrInDoubt()
    {
        constexpr double error = 1e-5;
        const KernelAxis axis(Axis::linear(0.1, 0.9, 37), 0, 1);
        const SlotTable table(axis.edges(), {0, 1, error});
        Random random(2);
        int doubts = 0;
        for (int n = 0; n < 1'000'000; ++n) {
            const double value = random.uniform(-0.1, 1.1);
            const std::uint32_t verdict =
                table.verdict(static_cast<float>(value + (n % 2 == 0 ? 0.99 : -0.99) * error));
            doubts += table.lookup().inDoubt(verdict) ? 1 : 0;
            QVERIFY(table.lookup().inDoubt(verdict) ||
                    SlotLookup::slotOf(verdict) == axis.view().slotOf(value));
        }
        QCOMPARE_LT(doubts, 2000);
    }

    void squaredEdgesDecideAsTheRootWould()
    {
        const KernelAxis axis(Axis::logarithmic(0.3, 70, 200), 0, infinity);
        const KernelAxis squares = axis.squared();
        for (const double square : squares.edges()) {
            for (const double value : {square, std::nextafter(square, 0.0)}) {
                QCOMPARE(squares.view().slotOf(value), axis.view().slotOf(std::sqrt(value)));
            }
        }
    }

    void unreachableBinsAreLeftOut()
    {
        const KernelAxis axis(Axis::linear(0, 3, 6), 1.2, 2);
        QCOMPARE(axis.firstBin(), 2);
        QVERIFY(axis.edges() == (std::vector<double>{1.2, 1.5, 2, std::nextafter(2.0, 3.0)}));
    }
};

const bool registered = registerTest<SlotsTest>();

} // namespace
} // namespace trigon::test

#include "slots_test.moc"
