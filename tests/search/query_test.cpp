#include "core/memory.hpp"
#include "search/picture.hpp"
#include "search/puzzles.hpp"
#include "search/solver.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <hwy/targets.h>

#include <numeric>

namespace trigon::test {
namespace {

Frame query(const std::string& keys, const std::string& points, const std::string& queries = "",
            Sink* sink = nullptr)
{
    Scratch folder;
    folder.write("points.csv", points);
    folder.write("queries.csv", queries);
    const std::string files = queries.empty() ? "" : "\nqueries.file = 'queries.csv'";
    return solve(search::querySolver(), keys + "\ndata.file = 'points.csv'" + files, folder.path(),
                 Device::Cpu, sink);
}

class QueryTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void equalsPlainLoopsOnEveryInstructionSet()
    {
        for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(target);
            for (int seed = 0; seed < 72; ++seed) {
                const int points = std::array{1, 33, 512, 513, 700}.at(seed % 5);
                const Puzzle puzzle = Puzzle::random(seed, points, 60);
                QCOMPARE(differenceFrom(puzzle.plainAnswer(), puzzle, Device::Cpu), "");
            }
        }
    }

    void deepTreesEqualPlainLoops()
    {
        for (int seed = 0; seed < 8; ++seed) {
            const Puzzle puzzle = Puzzle::random(seed, 20'000, 30);
            QCOMPARE(differenceFrom(puzzle.plainAnswer(), puzzle, Device::Cpu), "");
        }
    }

    void aFrameShowsTheSampledQueriesThatAreDone()
    {
        std::vector<std::int64_t> counts(250'000); // of which rows 0, 2, 5, 7, 10, ... are shown
        std::iota(counts.begin(), counts.end(), 0);
        const auto shown = [&](std::int64_t done) {
            return search::viewOfCounts(counts, done).at("view/counts").toDoubles();
        };
        QCOMPARE(shown(7), (std::vector{0.0, 2.0, 5.0}));
        QCOMPARE(shown(8), (std::vector{0.0, 2.0, 5.0, 7.0}));
        QCOMPARE(shown(250'000).back(), 249'997);
    }

    void boundaryDecidesTheSurface()
    {
        const std::string points = "x,y\n0,0\n3,4\n1,1\n3,0\n";
        const auto found = [&](const std::string& shape, const std::string& boundary) {
            return listsOf(query("shape = '" + shape + "'\nboundary = '" + boundary + "'", points,
                                 shape == "box" ? "0,0,3,4" : "0,0,5"));
        };
        QCOMPARE(found("box", "closed"), (Lists{{0, 1, 2, 3}}));
        QCOMPARE(found("box", "half_open"), (Lists{{0, 2}}));
        QCOMPARE(found("box", "open"), (Lists{{2}}));
        QCOMPARE(found("ball", "closed"), (Lists{{0, 1, 2, 3}}));
        QCOMPARE(found("ball", "half_open"), (Lists{{0, 2, 3}}));
    }

    void wrapsPointsAndCountsThem()
    {
        const Frame result =
            query("shape = 'ball'\nradius = 1\nbox = 10", "x,y\n-1e-20,0\n10,20\n9.5,0\n5,5\n");
        QCOMPARE(result.at("n_wrapped").at(0), 2);
        QCOMPARE(listsOf(result), (Lists{{0, 1, 2}, {0, 1, 2}, {0, 1, 2}, {3}}));
    }

    void nothingIsAValidInput()
    {
        for (const char* const points : {"x,y\n", ""}) {
            QCOMPARE(listsOf(query("shape = 'box'", points, "0,0,1,1\n2,2,2,2")), Lists(2));
            QCOMPARE(listsOf(query("shape = 'box'\nhalf_width = 1", points)), Lists());
        }
        const Frame result = query("shape = 'ball'", "x,y\n1,2\n", "x,y,r\n");
        QCOMPARE(result.at("offsets").toDoubles(), std::vector{0.0});
    }

    void countsLeaveOutTheLists()
    {
        RecordingSink sink;
        const Frame result =
            query("shape = 'box'\nhalf_width = 1\noutput = 'counts'\nstrategy = 'forest'",
                  "id,z,y,x\n7,0,0,0\n8,1,0,0\n9,2,0,0\n", "", &sink);
        QCOMPARE(result.at("counts").toDoubles(), (std::vector{2.0, 3.0, 2.0}));
        QCOMPARE(result.at("view/counts").toDoubles(), result.at("counts").toDoubles());
        QVERIFY(!result.has("indices"));
        QCOMPARE(result.attributes["stats/strategy"].text(), "per_query");
        QCOMPARE(std::ranges::count(sink.lines, "The CPU runs the strategy forest as per_query."),
                 1);
    }

    void rowsKeepTheirNumbersUnderCuts()
    {
        const Frame result =
            query("shape = 'ball'\nradius = 1\ndata.cuts = [{ column = 'm', min = 1 }]",
                  "x,y,m\n0,0,0\n0,0,1\n5,5,0\n0,1,2\n");
        QCOMPARE(listsOf(result), (Lists{{1, 3}, {1, 3}}));
        QCOMPARE(result.at("query_rows").toDoubles(), (std::vector{1.0, 3.0}));
    }

    void columnsMayBeGivenByRole()
    {
        const Frame result = query("shape = 'ball'\nqueries.columns = { r = 0, y = 'b', x = 'a' }",
                                   "x,y\n1,2\n2,1\n", "size,a,b\n0,2,1\n");
        QCOMPARE(listsOf(result), (Lists{{1}}));
    }

    void refusesBadInput_data()
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("points");
        QTest::addColumn<QString>("queries");
        QTest::addColumn<QString>("words");
        const auto add = [](const char* keys, const char* points, const char* queries,
                            const char* words) {
            QTest::newRow(words) << keys << points << queries << words;
        };
        const char* const box = "shape = 'box'";
        const char* const ball = "shape = 'ball'";
        const char* const good = "x,y\n0,0\n";
        add(ball, "x,y\n0,0\n1,nan\n", "0,0,1", "points.csv:3: column \"y\" is NaN");
        add(ball, "x,y\n-inf,0\n", "0,0,1", "points.csv:2: column \"x\" is not finite");
        add(ball, good, "0,0,1\n0,0,inf", "queries.csv:2: column 2 is not finite");
        add(ball, good, "0,0,-1", "queries.csv:1: the radius is negative");
        add(ball, good, "0,0,1,1", "queries.csv gives 4 in each row");
        add(ball, "1,2,3,4\n", "0,0,1", "points.csv gives 4 in each row");
        add(ball, "ra,dec\n1,2\n", "0,0,1", "has no columns x and y");
        add(ball, good, "", "radius: is required");
        add(box, good, "0,0,1,1\n0,nan,1,1", "queries.csv:2: column 1 is NaN");
        add(box, good, "0,2,1,1", "queries.csv:1: the lower bound in y is above");
        add("shape = 'box'\nbox = 1", good, "0,0,2,1", "queries.csv:1: the bounds in x, 0 to 2");
        add("shape = 'box'\nbox = 1\nhalf_width = 1.5", good, "", "points.csv:2: the bounds in x");
        add("shape = 'box'\nhalf_width = -1", good, "", "half_width: must");
        add("shape = 'box'\nradius = 1", good, "", "radius: ");
    }

    void refusesBadInput()
    {
        QFETCH(QString, keys);
        QFETCH(QString, points);
        QFETCH(QString, queries);
        QFETCH(QString, words);
        TRIGON_VERIFY_REFUSED(
            words, query(keys.toStdString(), points.toStdString(), queries.toStdString()));
    }

    /// 9e10 matches: the totals need 64 bits, and the lists 720 GB.
    void manyEqualPointsAreCountedButNotListed()
    {
        constexpr int size = 300'000;
        std::string points = "x,y\n";
        for (int row = 0; row < size; ++row) {
            points += "1,1\n";
        }
        const Frame result = query("shape = 'ball'\nradius = 0\noutput = 'counts'", points);
        QCOMPARE(result.at("offsets").at(size), 9e10);
        if (memoryLimit() < 7e11) {
            TRIGON_VERIFY_REFUSED("output = \"counts\"",
                                  query("shape = 'ball'\nradius = 0", points));
        }
    }
};

const bool registered = registerTest<QueryTest>();

} // namespace
} // namespace trigon::test

#include "query_test.moc"
