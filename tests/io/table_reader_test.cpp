#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"
#include "tables.hpp"

#include <fmt/format.h>

namespace trigon::test {
namespace {

class TableReaderTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

    io::Table read(std::string_view toml, Sink* sink = nullptr)
    {
        return readSource(toml, scratch_.path(), sink);
    }

private slots:
    void formulas()
    {
        const auto file = scratch_.write("t", "a,b,a-b,flux (Jy)\n2,8,7,3\n");
        QCOMPARE(readColumns(file, "['A * (b + a - 1)', 'b/a/2', '-a^2', '2**3^2', 'a-b', '(a)-b', "
                                   "'sqrt(a*b) + `flux (Jy)`', ['a', 1, '1/a'], 'flux']"),
                 (Columns{{18}, {2}, {-4}, {512}, {7}, {-6}, {7}, {8}, {3}}));
        TRIGON_VERIFY_REFUSED("no column \"c\"", readColumns(file, "'a * c'"));
        TRIGON_VERIFY_REFUSED("at the end", readColumns(file, "'a * (b + 1'"));
        TRIGON_VERIFY_REFUSED("none of the functions", readColumns(file, "'tan(a)'"));
        TRIGON_VERIFY_REFUSED("up to 2000",
                              readColumns(file, "'" + std::string(100'000, '(') + "'"));
    }

    void badNamesAreRefused()
    {
        const auto file = scratch_.write("t", "redshift,w,w,Z,z\n1,2,3,4,5\n");
        QCOMPARE(readColumns(file, "['Z', 'z']"), (Columns{{4}, {5}}));
        TRIGON_VERIFY_REFUSED("Did you mean \"redshift\"", readColumns(file, "'redshfit'"));
        TRIGON_VERIFY_REFUSED("could be column 1", readColumns(file, "'w'"));
        TRIGON_VERIFY_REFUSED("has no column 5", readColumns(file, "5"));
        TRIGON_VERIFY_REFUSED("counted from 0", readColumns(file, "[-1]"));
    }

    void idsKeepAll64Bits()
    {
        scratch_.write("t", "n\n9007199254740993\n-9223372036854775808\n3.0\n");
        QCOMPARE(read("file = 't'\ncolumns = { id = 'n', real = 'n' }").columns[0].integers,
                 (std::vector<std::int64_t>{9007199254740993, INT64_MIN, 3}));
        scratch_.write("t", "n\n1\n2.5\n");
        TRIGON_VERIFY_REFUSED("t:3", read("file = 't'\ncolumns = { id = 'n' }"));
    }

    void filesAreJoinedAndCut()
    {
        scratch_.write("a", "v,q\n1,0.9\n2,1\n3,nan\n");
        scratch_.write("none", "v,q\n0,0\n");
        scratch_.write("b", "q;v\n2;4\n\n1,5;5\n");
        RecordingSink sink;
        const io::Table table = read("file = ['none', 'a', 'b']\ncolumns = { v = 'v', w = 'v' }\n"
                                     "cuts = [{ column = 'q', min = 1, max = 2 }]",
                                     &sink);
        QCOMPARE(table.find("v")->reals, (std::vector<double>{2, 5}));
        QCOMPARE(table.find("w")->reals, table.find("v")->reals);
        QCOMPARE(table.rowsCut, 4U);
        QCOMPARE(table.locate(0), "a:3");
        QCOMPARE(table.locate(1), "b:4");
        QCOMPARE(sink.lines.back(), "b: 2 rows, 1 after the cuts; v = \"v\", w = \"v\"");
    }

    void subsamplesAreSeededOrderedAndFair()
    {
        std::string text;
        for (int row = 0; row < 10'000; ++row) {
            text += fmt::format("{}\n", row);
        }
        scratch_.write("t", text);
        const auto draw = [&](int count, int seed) {
            return read(fmt::format(
                "file = 't'\ncolumns = 0\nsubsample = {{ count = {}, seed = {} }}", count, seed));
        };
        const io::Table table = draw(1000, 1);
        const std::vector<double>& rows = table.columns[0].reals;
        QCOMPARE(rows.size(), 1000U);
        QVERIFY(std::ranges::adjacent_find(rows, std::greater_equal()) == rows.end());
        QVERIFY(std::abs(rows[500] - 5000) < 600); // four standard deviations of the median
        QCOMPARE(table.locate(7), fmt::format("t:{}", rows[7] + 1));
        QVERIFY(rows == draw(1000, 1).columns[0].reals && rows != draw(1000, 2).columns[0].reals);
        QCOMPARE(draw(20'000, 1).rows, 10'000U);
    }

    void readingCanBeCancelled()
    {
        struct Impatient : Sink {
            [[nodiscard]] bool cancelled() const override { return true; }
        } sink;
        scratch_.write("t", "1\n");
        QVERIFY_THROWS_EXCEPTION(Cancelled, read("file = 't'\ncolumns = 0", &sink));
    }
};

const bool registered = registerTest<TableReaderTest>();

} // namespace
} // namespace trigon::test

#include "table_reader_test.moc"
