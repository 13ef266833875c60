#include "core/toml.hpp"
#include "mpi/launch.hpp"
#include "parallel/launch.hpp"
#include "support/registry.hpp"

#include <QTest>
#include <QThread>

namespace trigon::test {
namespace {

class DealingTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        const Launched probe = launch(ranks, "trigon-ranks-probe", {});
        QVERIFY2(probe.status == 0, qPrintable(probe.output));
        seen_ = parseToml(probe.output.mid(probe.output.indexOf("faults")).toStdString());
    }

    void theLeaderHoldsExactlyTheLeadingItems()
    {
        QCOMPARE(seen_["faults"].integer(), 0);
        QCOMPARE(seen_["checkpoints"].integer(), 3);
        QCOMPARE_GT(seen_["pictures"].integer(), 0);
    }

    void aSlowRankGetsLess()
    {
        QCOMPARE_GT(seen_["slow"].integer(), 0);
        QCOMPARE_GT(seen_["quick"].integer(), 2 * seen_["slow"].integer());
    }

    void collectivesReachEveryRank()
    {
        QCOMPARE(seen_["sum"].number(), 0 + 1 + 2 + 3 + 4);
        QVERIFY(!seen_["misheard"].flag());
        QVERIFY(seen_["last_seen"].flag());
    }

    void ranksDivideTheirMachine()
    {
        QCOMPARE(seen_["neighbours"].integer(), ranks);
        QCOMPARE(seen_["cores"].integer(), std::max(1, QThread::idealThreadCount() / ranks));
        QCOMPARE(parallel::entryInTurn("4,5,GPU-6", 0), "4");
        QCOMPARE(parallel::entryInTurn("4,5,GPU-6", 2), "GPU-6");
        QCOMPARE(parallel::entryInTurn("4,5,GPU-6", 4), "5");
    }

    void withoutALauncherMpiStaysOff() { QCOMPARE(launch(1, "trigon-ranks-probe", {}).status, 1); }

private:
    static constexpr int ranks = 5;
    Value seen_;
};

const bool registered = registerTest<DealingTest>();

} // namespace
} // namespace trigon::test

#include "dealing_test.moc"
