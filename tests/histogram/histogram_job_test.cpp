#include "core/toml.hpp"
#include "histogram/job.hpp"
#include "histogram/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

namespace trigon::test {
namespace {

using namespace histogram;
using Numbers = std::vector<double>;

constexpr const char* twoBins = "axes = [{ min = 0, max = 2, count = 2 }]\n";

class HistogramJobTest : public QObject {
    Q_OBJECT

    Frame run(const std::string& keys, std::string_view table)
    {
        scratch_.write("rows.csv", table);
        return solve(histogramSolver(), keys + "\ndata.file = 'rows.csv'", scratch_.path());
    }

    Frame fitted(std::string_view table)
    {
        scratch_.write("rows.csv", table);
        Sink sink;
        Cache cache;
        ResultStore store;
        Context context(Device::Cpu, sink, cache, store);
        const Value keys = parseToml(std::string(twoBins) + "data.file = 'rows.csv'");
        return histogramSolver().questions.at(fittedQuestion)(
            histogramKind().accept(keys, scratch_.path()), {}, context);
    }

    Scratch scratch_;

private slots:
    void edgesDecideRatherThanTheFormula()
    {
        const auto binOf = [&](const std::string& axis, const std::string& value) {
            const Numbers counts =
                run("axes = [" + axis + ']', "x\n" + value).at("counts_flow").toDoubles();
            return std::ranges::find(counts, 1) - counts.begin() - 1;
        };
        QCOMPARE(binOf("{ min = 0, max = 1, count = 10 }", "0.3"), 2);
        QCOMPARE(binOf("{ edges = [0, 0.1, 0.2, 0.3, 0.4] }", "0.3"), 3);
        QCOMPARE(binOf("{ min = 0.9, max = 1.1, count = 10 }", "1.0"), 5);
        QCOMPARE(binOf("{ min = 0, max = 1, count = 10 }", "1"), 10);
        QCOMPARE(binOf("{ min = 1, max = 100, count = 2, scale = 'log' }", "0"), -1);
    }

    void everyRowIsAccountedFor()
    {
        const Frame result =
            run("axes = [{ min = 0, max = 2, count = 2 }, { edges = [0, 1] }]\nweight = 'w'\n"
                "cuts = [{ column = 'q', min = 1 }]\ndata.cuts = [{ column = 'q', max = 5 }]",
                "a,b,w,q\n0.5,0.5,3,1\n0.5,0.5,-1,1\n1.5,0.5,0,1\n" // inside
                "-inf,7,1,1\n2,0.5,1,1\n"                           // outside
                "nan,0.5,1,1\n0.5,0.5,inf,1\n"                      // NaN
                "nan,0.5,1,0\n0.5,0.5,1,nan\n0.5,0.5,1,5\n");       // cut
        QCOMPARE(result.at("n_rows").at(0), 10);
        QCOMPARE(result.at("n_cut").at(0), 3);
        QCOMPARE(result.at("n_nan").at(0), 2);
        QCOMPARE(result.at("counts_flow").toDoubles(),
                 (Numbers{0, 0, 1, 0, 2, 0, 0, 1, 0, 0, 1, 0}));
        QCOMPARE(result.at("counts").shape(), (Array::Shape{2, 1}));
        QCOMPARE(result.at("underflow").toDoubles(), (Numbers{1, 0}));
        QCOMPARE(result.at("overflow").toDoubles(), (Numbers{1, 1}));
        QCOMPARE(result.at("sum_w").toDoubles(), (Numbers{2, 0}));
        QCOMPARE(result.at("sum_w2").toDoubles(), (Numbers{10, 0}));
        QCOMPARE(result.attributes["edges_1/column"].text(), "b");
    }

    void columnsMayBeGivenByRole()
    {
        const Frame result =
            run(std::string(twoBins) + "data.columns = { weight = 0, x = 'b / 2' }", "a,b\n7,3\n");
        QCOMPARE(result.at("sum_w").toDoubles(), (Numbers{0, 7}));
    }

    void anEmptyTableGivesZeros()
    {
        for (const char* table : {"", "x,w\n"}) {
            const Frame result = run(std::string(twoBins) + "weight = 'w'", table);
            QCOMPARE(result.at("counts_flow").toDoubles(), Numbers(4));
            QCOMPARE(result.at("sum_w2").toDoubles(), Numbers(2));
            QCOMPARE(result.at("n_rows").at(0), 0);
        }
    }

    void faultsAreNamed()
    {
        const std::string large = "{ min = 0, max = 1, count = 10000 },";
        const std::string axes = twoBins;
        const std::vector<std::pair<std::string, const char*>> refusals{
            {"axes = []", "1 to 3 axes"},
            {"axes = [" + large + large + large + large + ']', "1 to 3 axes"},
            {"axes = [" + large + large + large + ']',
             "axes: a histogram of 10,000 × 10,000 × 10,000"},
            {"axes = [{ min = 0, max = 1, count = 0 }]", "axes.0.count"},
            {"axes = [{ edges = [0, 1, 1] }]", "rise strictly"},
            {"axes = [{ min = 1e16, max = 1.0000000000000002e16, count = 9 }]", "rise strictly"},
            {"axes = [{ min = 0, max = 1, count = 2, scale = 'log' }]", "positive min"},
            {"axes = [" + large + "{ edges = [0, 1] }]", "for axis 1, rows.csv has no column 1"},
            {axes + "data.columns = ['x', 'x']", "one column for each axis"},
            {axes + "data.columns = { y = 'x' }", "no axis has the role"},
            {axes + "data.columns = ['mass']", "for axis 0, rows.csv has no column \"mass\""},
            {axes + "weight = 'w'", "weight: rows.csv has no column \"w\""},
            {axes + "cuts = [{ column = 'q' }]", "cuts.0.column"},
            {axes + "block_size = 100", "multiple of 32"},
            {axes + "grid_size = 0", "grid_size"}};
        for (const auto& fault : refusals) {
            TRIGON_VERIFY_REFUSED(fault.second, run(fault.first, "x\n1\n"));
        }
        TRIGON_VERIFY_REFUSED("needs a GPU", solve(raceSolver(), ""));
    }

    void fittedAxesHoldEveryFiniteValue()
    {
        QCOMPARE(fitted("x\n0.312\n0.7\nnan\ninf\n").at("edges_0").toDoubles(),
                 (Numbers{0.31, 0.51, 0.71}));
        for (const char* table : {"x\n0\n0\n", "x\n1e300\n1e300\n", "x\n-1e-320\n1e-320\n",
                                  "x\n1700000000000001\n1700000000000002\n"}) {
            const Array counts = fitted(table).at("counts");
            QCOMPARE(counts.at(0) + counts.at(1), 2);
        }
        QCOMPARE(fitted("x\nnan\n").at("n_nan").at(0), 1);
    }
};

const bool registered = registerTest<HistogramJobTest>();

} // namespace
} // namespace trigon::test

#include "histogram_job_test.moc"
