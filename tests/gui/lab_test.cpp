#include "app/export/exporter.hpp"
#include "app/lab/race_board.hpp"
#include "app/lab/recording.hpp"
#include "core/random.hpp"
#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/corner_view.hpp"
#include "views/histogram_view.hpp"
#include "views/panel.hpp"

#include <QDialog>
#include <QFile>
#include <QLabel>
#include <QScreen>
#include <QTableWidget>

#include <numeric>

namespace trigon::test {
namespace {

constexpr const char* fewTriangles = "kind = 'binnings'\ntriangles.count = 50000";

template <typename Widget>
Widget& named(const Driver& driver, const QString& name)
{
    if (auto* widget = driver.window().findChild<Widget*>(name)) {
        return *widget;
    }
    throw Error("Nothing is called " + name.toStdString());
}

/// Waits until the chart's first curve has so many points.
bool drawn(const Driver& driver, const QString& chart, std::size_t points)
{
    return eventually([&] {
        const std::vector<views::Curve>& curves = named<views::Chart>(driver, chart).curves();
        return !curves.empty() && curves[0].y.size() == points && !driver.workspace().busy();
    });
}

const views::Curve& curveOf(const Driver& driver, const QString& chart, std::size_t curve = 0)
{
    return named<views::Chart>(driver, chart).curves().at(curve);
}

/// How far the lower end of a curve stands above its middle.
double depthOf(const views::Curve& curve)
{
    return std::min(curve.y.front(), curve.y.back()) - curve.y[curve.y.size() / 2];
}

views::Range markedBin(const Driver& driver, const QString& chart)
{
    return named<views::Chart>(driver, chart).overlays().bands.at(0).range;
}

std::filesystem::path writeStars(Driver& driver)
{
    Random random(1);
    std::string table = "name,x,y,z,mass\n";
    for (int row = 0; row < 20'000; ++row) {
        const double x = random.normal();
        const double y = x * x / 2 + random.normal() / 2;
        table += fmt::format("star{},{},{},{},{}\n", row, x, y, random.normal(), 2);
    }
    return driver.scratch().write("stars.csv", table);
}

class LabTest : public QObject {
    Q_OBJECT
private slots:
    void slidersRebinAndACornerMovesItsBin()
    {
        Driver driver;
        driver.openJob(fewTriangles);
        QVERIFY(drawn(driver, "left_curve", 12));
        dragSlider(driver.window(), "left.count", 5.0 / 47);
        QVERIFY(drawn(driver, "left_curve", 6));
        QCOMPARE(markedBin(driver, "left_curve"), (views::Range{60, 90}));
        dragSlider(driver.window(), "right.parameterisation", 1);
        dragSlider(driver.window(), "left.offset", 1);
        QVERIFY(eventually([&] { return markedBin(driver, "left_curve").min == 45; }));
        QCOMPARE(named<views::Chart>(driver, "right_curve").xAxis().name, "c");

        auto& triangle = named<views::CornerView>(driver, "triangle");
        const QPoint from = triangle.pixelOf(triangle.figure().apex).toPoint();
        const QPoint to = triangle.pixelOf({-8, 4}).toPoint();
        QTest::mousePress(&triangle, Qt::LeftButton, {}, from);
        QTest::mouseMove(&triangle, (from + to) / 2);
        QTest::mouseMove(&triangle, to);
        QTest::mouseRelease(&triangle, Qt::LeftButton, {}, to);
        QCoreApplication::processEvents();
        QCOMPARE(markedBin(driver, "left_curve"), (views::Range{135, 165}));
        QVERIFY(
            markedBin(driver, "right_curve").contains(std::hypot(8 + triangle.figure().base, 4)));
        driver.saveScreenshot("lab-sliders");
        driver.workspace().document().undoStack().undo();
        QCOMPARE(markedBin(driver, "left_curve"), (views::Range{45, 75}));
        QCOMPARE(driver.window().notice(), QString());
    }

    void coarseBinsFlattenTheUAndFineOnesDrownIt()
    {
        Driver driver;
        driver.openJob(fewTriangles);
        click(driver.window(), "Coarse bins");
        QVERIFY(drawn(driver, "left_curve", 3));
        QVERIFY(named<QLabel>(driver, "lesson").isVisible());
        const views::Curve fine = curveOf(driver, "right_curve");
        QCOMPARE_GT(depthOf(fine), 4 * std::max(fine.errors.front(), fine.errors.back()));
        QCOMPARE_LT(depthOf(curveOf(driver, "left_curve")), depthOf(fine) / 2);
        driver.saveScreenshot("lab-coarse");

        click(driver.window(), "Fine bins");
        QVERIFY(drawn(driver, "right_curve", 44));
        const views::Curve calm = curveOf(driver, "left_curve");
        QCOMPARE_GT(depthOf(calm), 3 * calm.errors.front());
        QCOMPARE_GT(curveOf(driver, "right_curve").errors.front(), depthOf(calm));
        driver.saveScreenshot("lab-fine");
    }

    void withoutAGpuTheRaceIsARecordingThatShowsCollisions()
    {
        Driver driver;
        driver.openJob(fewTriangles).engine().setDevice("cpu");
        click(driver.window(), "Collisions");
        QCOMPARE(named<QLabel>(driver, "raceOrigin").text(), "Recorded");
        QVERIFY(named<QLabel>(driver, "raceCaption").text().contains("NVIDIA"));
        const views::Curve& uniform = curveOf(driver, "race_uniform");
        QCOMPARE(uniform.name, "Global");
        QCOMPARE_LT(uniform.y.front(), uniform.y.back() / 5);
        QCOMPARE_LT(curveOf(driver, "race_peaked").y.back(), uniform.y.back() / 5);
        QCOMPARE(named<views::HeatMap>(driver, "launch_shapes").cells().values.size(), 20U);
        driver.saveScreenshot("lab-race");

        choose(driver.window(), "Strategy", "shared");
        choose(driver.window(), "Bins", "1000000");
        QVERIFY(named<views::HeatMap>(driver, "launch_shapes").isEmpty());
        click(driver.window(), "Two binnings");
        QVERIFY(!named<QLabel>(driver, "lesson").isVisible());
    }

    void eachPageHasItsOwnTitleFormAndJobFile()
    {
        Driver driver;
        driver.openJob(fewTriangles).engine().setDevice("cpu");
        QVERIFY(drawn(driver, "left_curve", 12));
        app::Exporter& exporter = app::Exporter::of(driver.workspace());
        const auto exportedKind = [&](const std::string& name) {
            const std::filesystem::path file = driver.scratch() / name;
            exporter.start({exporter.views().front()}, {.format = app::Format::Csv, .file = file});
            QFile job(app::jobFileOf(file));
            return eventually([&] { return job.open(QIODevice::ReadOnly); })
                       ? parseToml(job.readAll().toStdString())["kind"]
                       : Value();
        };
        const int formWidth = onShow<QWidget>(driver.window(), "Parameters").width();
        click(driver.window(), "Race the strategies");
        QCOMPARE(findWidget(driver.window(), "left.count"), nullptr);
        QCOMPARE(exporter.title(), "race");
        QCOMPARE(exportedKind("race.csv"), Value("race"));

        const std::filesystem::path session = driver.scratch() / "lab.trigon";
        driver.window().saveSession(session);
        driver.reopen();
        driver.window().open(session);
        QVERIFY(drawn(driver, "left_curve", 12));
        QVERIFY(named<QLabel>(driver, "raceOrigin").isVisible());
        click(driver.window(), "Two binnings");
        const QWidget& form = onShow<QWidget>(driver.window(), "Parameters");
        QTRY_COMPARE(form.mapTo(&driver.window(), form.rect().topRight()).x() + 1, formWidth);
        QVERIFY(!app::Exporter::of(driver.workspace()).hasGuestJob());
    }

    /// The worker is a script that claims a GPU, and answers with the recording.
    void withAGpuTheRaceStartsByItselfAndDrawsAsItGoes()
    {
        Frame whole = app::lab::recordedRace();
        whole.attributes.set("gpu", "Scripted GPU");
        Frame part = whole;
        std::erase_if(part.arrays,
                      [](const auto& entry) { return entry.first.starts_with("sorted"); });
        Scratch folder;
        const Message hello{Value::Table{{"type", "hello"}, {"gpu", "Scripted GPU"}}, {}};
        folder.write("hello",
                     fmt::format("{}{}\n{}", serveGreeting, protocolVersion, encode(hello)));
        folder.write("frame", encode({Value::Table{{"id", 1}, {"type", "frame"}}, part}));
        folder.write("done", encode({Value::Table{{"id", 1}, {"type", "done"}}, whole}));
        const char* script = "cd $0; cat hello; head -c 1 >request; cat frame; "
                             "until [ -e go ]; do sleep 0.05; done; cat ./done; exec cat >request";
        app::EngineClient engine({"sh", "-c", script, folder.path().c_str()});
        app::lab::RaceBoard board(engine);
        board.show();

        const auto& origin = *board.findChild<QLabel*>("raceOrigin");
        const auto& uniform = *board.findChild<views::Chart*>("race_uniform");
        const auto& sorted = *board.findChild<views::Chart*>("race_sorted");
        QVERIFY(eventually([&] { return origin.text() == "Racing" && !uniform.isEmpty(); }));
        QVERIFY(sorted.isEmpty());
        folder.write("go", "");
        QVERIFY(eventually([&] { return origin.text() == "Measured"; }));
        QVERIFY(!sorted.isEmpty());
        QVERIFY(board.findChild<QLabel*>("raceCaption")->text().startsWith("on Scripted GPU."));
    }

    void aPresentationFillsTheScreenInLargeType()
    {
        Driver driver;
        driver.openJob(fewTriangles);
        click(driver.window(), "Coarse bins");
        QVERIFY(drawn(driver, "left_curve", 3));
        const auto& chart = named<views::Chart>(driver, "left_curve");
        const int usual = chart.fontMetrics().height();
        click(driver.window(), "Present");
        auto& stage = named<QDialog>(driver, "presentation");
        QVERIFY(QTest::qWaitForWindowExposed(&stage));
        QCOMPARE(chart.window(), &stage);
        QCOMPARE(stage.size(), stage.screen()->size());
        QCOMPARE_GT(chart.fontMetrics().height(), 1.25 * usual);
        QCOMPARE_GT(findWidget(stage, "left.count")->findChild<QSlider*>()->width(), 60);
        dragSlider(stage, "left.count", 7.0 / 47);
        QVERIFY(drawn(driver, "left_curve", 8));
        if (const QString folder = qEnvironmentVariable("TRIGON_SCREENSHOTS"); !folder.isEmpty()) {
            stage.grab().save(folder + "/lab-presentation.png");
        }

        QTest::keyClick(&stage, Qt::Key_Escape);
        QVERIFY(
            eventually([&] { return chart.isVisible() && chart.window() == &driver.window(); }));
        QCOMPARE(chart.fontMetrics().height(), usual);
    }

    void aDroppedTableIsBinnedOnOneToThreeAxes()
    {
        Driver driver;
        driver.openJob(fewTriangles);
        drop(driver.window(), writeStars(driver));
        QVERIFY(drawn(driver, "line", 50));
        const std::vector<double> counts = curveOf(driver, "line").y;
        QCOMPARE(std::reduce(counts.begin(), counts.end()), 20'000);
        QCOMPARE(named<views::Chart>(driver, "line").xAxis().name, "x");
        driver.saveScreenshot("lab-table-1");

        choose(driver.window(), "Column on y", "y");
        const auto& plane = named<views::HeatMap>(driver, "plane");
        QVERIFY(
            eventually([&] { return plane.isVisible() && plane.cells().values.size() == 1500; }));
        driver.saveScreenshot("lab-table-2");

        choose(driver.window(), "Column on z", "z");
        auto& volume = named<views::HistogramView>(driver, "histogram");
        QVERIFY(eventually([&] { return volume.isVisible() && !volume.isEmpty(); }));
        type(driver.window(), "weight", "mass");
        QCOMPARE(driver.runToEnd(), "done");
        const std::vector<double> sums = volume.histogram().values.toDoubles();
        QCOMPARE(std::reduce(sums.begin(), sums.end()), 40'000);
        QVERIFY(
            named<QLabel>(driver, "account").text().startsWith("20,000 rows: 20,000 in the bins"));
        QCOMPARE_GT(countColours(volume), 100);
        driver.saveScreenshot("lab-table-3");
    }

    void aMillionBinsAreDrawnAsFewerWithoutLosingARow()
    {
        Driver driver;
        writeStars(driver);
        driver.openJob("kind = 'histogram'\ndata = { file = 'stars.csv', columns = ['z'] }\n"
                       "axes = [{ min = -9, max = 9, count = 1000003 }]");
        QCOMPARE(driver.runToEnd(), "done");
        const views::Curve& curve = curveOf(driver, "line");
        QCOMPARE_LE(curve.y.size(), 10'000U);
        QCOMPARE(curve.edges.back(), 9);
        QCOMPARE(std::reduce(curve.y.begin(), curve.y.end()), 20'000);
        QVERIFY(named<QLabel>(driver, "account").text().endsWith("added up"));
        driver.saveScreenshot("lab-table-fine");
    }

    void theImportDialogPlotsAColumn()
    {
        Driver driver;
        drop(driver.window(), writeStars(driver));
        auto& dialog = named<QDialog>(driver, "import");
        auto& table = *dialog.findChild<QTableWidget*>();
        QVERIFY(drawn(driver, "distribution", 40));
        QCOMPARE(named<views::Chart>(driver, "distribution").xAxis().name, "z");
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.item(1, 2)).center());
        QVERIFY(drawn(driver, "distribution", 40));
        const std::vector<double> counts = curveOf(driver, "distribution").y;
        QCOMPARE(std::reduce(counts.begin(), counts.end()), 20'000);
        QCOMPARE(named<views::Chart>(driver, "distribution").xAxis().name, "y");
        if (const QString folder = qEnvironmentVariable("TRIGON_SCREENSHOTS"); !folder.isEmpty()) {
            dialog.grab().save(folder + "/import-distribution.png");
        }
    }
};

const bool registered = registerTest<LabTest>();

} // namespace
} // namespace trigon::test

#include "lab_test.moc"
