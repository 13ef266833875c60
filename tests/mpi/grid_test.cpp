#include "core/toml.hpp"
#include "mpi/launch.hpp"
#include "parallel/multisection.hpp"
#include "support/registry.hpp"

#include <QTest>

namespace trigon::test {
namespace {

using namespace parallel;

class GridTest : public QObject {
    Q_OBJECT
private slots:
    void stagedAndRelayedMatchPlainAndTheBalancerEvensCost_data()
    {
        QTest::addColumn<int>("ranks");
        QTest::addColumn<QString>("shape");
        QTest::newRow("8") << 8 << "2x2x2";
        QTest::newRow("12") << 12 << "3x2x2";
    }

    void stagedAndRelayedMatchPlainAndTheBalancerEvensCost()
    {
        QFETCH(int, ranks);
        QFETCH(QString, shape);
        const Launched probe = launch(ranks, "trigon-grid-probe", {});
        QVERIFY2(probe.status == 0, qPrintable(probe.output));
        const Value seen = parseToml(probe.output.toStdString());
        QCOMPARE(seen["shape"].text(), shape.toStdString());
        QVERIFY(!seen["shuffle_differs"].flag());
        QVERIFY(!seen["relay_differs"].flag());
        QCOMPARE_LT(seen["by_cost"].number(), 1.1);
        QCOMPARE_GT(seen["by_count"].number(), 1.3);
    }

    void cutsAreAveragedWithLinearWeights()
    {
        std::vector<Multisection> history;
        for (const std::uint32_t cut : {1500, 3000, 4500, 6000, 7500}) {
            history.emplace_back(Vec3<int>{2, 1, 1}, std::vector<Place>{{cut - 9}, {cut + 9}});
        }
        QCOMPARE(Multisection::weightedMean(history, 5).domainOf(1).low.x, 3500U);
    }

    void coincidentSamplesLeaveNoDomainEmpty()
    {
        for (const std::uint32_t at : {0U, 77U, Domain::wholeSpan}) {
            const Multisection cuts({3, 2, 2}, std::vector<Place>(100, {at, at, at}));
            for (int rank = 0; rank < 12; ++rank) {
                const Domain domain = cuts.domainOf(rank);
                QCOMPARE(cuts.ownerOf(domain.low), rank);
                QCOMPARE(cuts.ownerOf(domain.low + domain.span), rank);
            }
        }
    }

    void neighboursAreFoundRoundThePeriodicBox()
    {
        const Multisection cuts({5, 4, 4});
        QCOMPARE(cuts.neighboursOf(0, 1).size(), 26U);
        QCOMPARE(cuts.neighboursOf(0, 1).back(), 79);
        QCOMPARE(cuts.neighboursOf(0, 0).size(), 0U);
        QCOMPARE(cuts.neighboursOf(0, 1U << 31U).size(), 79U);
    }
};

const bool registered = registerTest<GridTest>();

} // namespace
} // namespace trigon::test

#include "grid_test.moc"
