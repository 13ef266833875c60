#include "app/export/csv_file.hpp"
#include "app/export/vtk_file.hpp"
#include "core/random.hpp"
#include "export/readers.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/histogram_view.hpp"
#include "views/point_cloud.hpp"

#include <QTest>

#include <numeric>

namespace trigon::test {
namespace {

using namespace views;

QString csvOf(const Table& table)
{
    QByteArray bytes;
    app::writeCsv([&](QByteArrayView more) { bytes += more; }, table);
    return bytes.startsWith("\xEF\xBB\xBF") ? bytes.mid(3) : "no byte-order mark";
}

/// Each bin holds its own index, and the last is impossible.
Histogram numberedBins()
{
    std::vector<std::int64_t> counts(24);
    std::iota(counts.begin(), counts.end(), 0);
    std::vector<std::uint8_t> mask(24);
    mask.back() = 1;
    return {{{{Axis({1, 2, 4}), "s", "Mpc/h"},
              {Axis({1, 2, 3, 4}), "q"},
              {Axis::linear(0, 180, 4), "θ", "deg"}}},
            Array(counts),
            Array(mask),
            "DDD <\"&>"};
}

class DataFilesTest : public QObject {
    Q_OBJECT
private slots:
    void curvesHaveEdgesUnitsAndErrors()
    {
        Chart chart;
        chart.setAxes({"θ", "deg"}, {"Q"});
        const Curve own{.name = "a",
                        .x = {45, 135},
                        .y = {0.1, NAN},
                        .errors = {1e-9, 2},
                        .edges = {0, 90, 180}};
        chart.setCurves({own, {.x = {1}, .y = {1}, .faint = true}});
        QCOMPARE(csvOf(chart.table()), "θ min (deg),θ max (deg),θ (deg),Q,Q error\n"
                                       "0,90,45,0.1,1e-09\n90,180,135,nan,2\n");
        chart.setCurves({{"a", {1}, {-2}}, {"b", {3}, {4}}});
        QCOMPARE(csvOf(chart.table()), "curve,θ (deg),Q\na,1,-2\nb,3,4\n");
    }

    void binsHaveTheirOwnEdges()
    {
        const QStringList lines = csvOf(numberedBins().table()).split('\n');
        QCOMPARE(lines.at(1 + 12 + 2 * 4 + 1), "2,4,3,4,45,90,21,0");
        QCOMPARE(lines.at(24), "2,4,3,4,135,180,23,1");
        HeatMap map;
        map.setAxes({"x", "nm"}, {"y"});
        map.setCells({Axis({0, 1, 3}),
                      Axis({5, 6, 8}),
                      Array(std::vector{0.1F, 2.F, 3.F, 4.F}),
                      {},
                      "I",
                      "sr⁻¹"});
        QCOMPARE(csvOf(map.table()), "x min (nm),x max (nm),y min,y max,I (sr⁻¹)\n"
                                     "0,1,5,6,0.1\n1,3,5,6,2\n0,1,6,8,3\n1,3,6,8,4\n");
    }

    void numbersReadBackExactly()
    {
        Random random(5);
        std::vector<double> values(2000);
        std::ranges::generate(values,
                              [&] { return random.normal() * std::exp(60 * random.normal()); });
        Table table{values.size()};
        table.addValues("v", {}, Array(values));
        const QStringList lines = csvOf(table).split('\n');
        for (std::size_t row = 0; row < values.size(); ++row) {
            QVERIFY(lines.at(static_cast<qsizetype>(row) + 1).toDouble() == values[row]);
        }
        QCOMPARE(csvOf(Table::of({{"n", {}}}, {{std::int64_t{9007199254740993}}})),
                 "n\n9007199254740993\n");
    }

    void textStaysText_data()
    {
        QTest::addColumn<QString>("text");
        QTest::addColumn<QString>("cell");
        QTest::newRow("plain") << "r-band" << "r-band";
        QTest::newRow("equals") << "=1+1" << "'=1+1";
        QTest::newRow("plus") << "+1" << "'+1";
        QTest::newRow("minus") << "-x" << "'-x";
        QTest::newRow("at") << "@SUM(A1)" << "'@SUM(A1)";
        QTest::newRow("padded") << " =1" << "' =1";
        QTest::newRow("semicolon") << "a;=1" << "\"a;'=1\"";
        QTest::newRow("comma") << "a,b" << "\"a,b\"";
        QTest::newRow("quote and two lines") << "a\"\nb" << "\"a\"\"\nb\"";
    }

    void textStaysText()
    {
        QFETCH(QString, text);
        QFETCH(QString, cell);
        QCOMPARE(csvOf(Table::of({{text, {}}}, {{text}})), cell + '\n' + cell + '\n');
    }

    void aHistogramIsAGridOnItsEdges()
    {
        HistogramView view;
        view.setHistogram(numberedBins());
        const VtkData grid = readVtk(app::vtkFileOf(view.model()));
        const std::vector<double>& values = grid.arrays.at("DDD ____");
        QCOMPARE(values.size(), 24U);
        const auto cell = std::ranges::find(values, 21) - values.begin();
        QCOMPARE(grid.cellBounds.at(cell), (std::array<double, 6>{2, 4, 3, 4, 45, 90}));
        QVERIFY(std::isnan(values.back()));

        HeatMap map;
        map.setAxes({"x"}, {"y"});
        map.setCells({Axis({0, 1, 3}), Axis({5, 6, 8}), Array(std::vector{1, 2, 3, 4}), {}, "I"});
        const VtkData plane = readVtk(app::vtkFileOf(map.model()));
        QCOMPARE(plane.arrays.at("I"), (std::vector<double>{1, 2, 3, 4}));
        QCOMPARE(plane.cellBounds.at(1), (std::array<double, 6>{1, 3, 5, 6, 0, 0}));
    }

    void pointsAndPartsAreOneDataSet()
    {
        PointCloud cloud;
        cloud.setBudget(1);
        cloud.setPoints({Array(std::vector{0.1, 0.2, 0.3, 4.0, 5.0, 6.0}),
                         Array(std::vector{7.0, 8.0}), "density"});
        cloud.setPart("a mesh", Surface{{{0, 0, 0}, {1, 0, 0}, {0, 2, 0}}, {{0, 1, 2}}});
        cloud.setPart("b halos", Rings{{{9, 9, 9}}, {0.5}});
        cloud.setPart("c tracks", Lines{{{{0, 0, 0}, {1, 1, 1}, {2, 2, 3}}}});
        const VtkData data = readVtk(app::vtkFileOf(cloud.model()));
        QCOMPARE(data.points.size(), 9U);
        QCOMPARE(data.points.front(), (std::array{0.1, 0.2, 0.3}));
        QCOMPARE(data.arrays.at("density").at(1), 8.0);
        QCOMPARE(data.arrays.at("radius").at(5), 0.5);
        QCOMPARE(data.arrays.at("part"), (std::vector<double>{0, 0, 2, 3, 1}));
        QCOMPARE(data.cellBounds.at(3), (std::array<double, 6>{0, 2, 0, 2, 0, 3}));
        QCOMPARE(data.cellBounds.at(4), (std::array<double, 6>{0, 1, 0, 2, 0, 0}));
        Model turned = cloud.model();
        turned.order = {1, 2, 0};
        QCOMPARE(readVtk(app::vtkFileOf(turned)).points.front(), (std::array{0.2, 0.3, 0.1}));
        QVERIFY(csvOf(cloud.Scene::table()).contains("\nb halos,0,9,9,9\nc tracks,0,0,0,0\n"));
    }
};

const bool registered = registerTest<DataFilesTest>();

} // namespace
} // namespace trigon::test

#include "data_files_test.moc"
