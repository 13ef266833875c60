#include "mpi/launch.hpp"
#include "search/puzzles.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

class QueryRanksTest : public QObject {
    Q_OBJECT
private slots:
    /// Enough queries that every rank draws some, and fewer than there are ranks.
    void equalOneProcess_data()
    {
        QTest::addColumn<int>("queries");
        QTest::addColumn<QString>("output");
        QTest::newRow("lists") << 30'000 << "indices";
        QTest::newRow("counts") << 30'000 << "counts";
        QTest::newRow("two queries") << 2 << "indices";
    }

    void equalOneProcess()
    {
        QFETCH(int, queries);
        QFETCH(QString, output);
        Puzzle puzzle = Puzzle::random(7, 500, 0);
        puzzle.size = 1.1;
        puzzle.queries = Puzzle::random(9, queries, 0).points;
        Scratch folder;
        const std::string job = puzzle.job(folder, "output = '" + output.toStdString() + "'");
        Frame alone = solveOnRanks(1, job, folder.path());
        Frame shared = solveOnRanks(3, job, folder.path());
        QVERIFY(alone.at("stats/matches").at(0) > 0);
        QCOMPARE(shared.at("stats/threads").at(0), 3);
        for (const std::string name :
             {"build_seconds", "query_seconds", "load_imbalance", "threads"}) {
            alone.arrays.erase("stats/" + name);
            shared.arrays.erase("stats/" + name);
        }
        QCOMPARE(difference(shared, alone), "");
    }
};

const bool registered = registerTest<QueryRanksTest>();

} // namespace
} // namespace trigon::test

#include "query_ranks_test.moc"
