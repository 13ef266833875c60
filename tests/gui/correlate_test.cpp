#include "app/correlate/catalog_pane.hpp"
#include "app/correlate/compare_button.hpp"
#include "app/shell/appearance.hpp"
#include "core/random.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/histogram_view.hpp"
#include "views/pictures.hpp"
#include "views/triangle_view.hpp"

#include <QLabel>
#include <QMenu>

#include <fmt/format.h>

namespace trigon::test {
namespace {

constexpr const char* catalogs = "box = 80.0\n"
                                 "data = { generate = 'cosmic_web', count = 2500 }\n"
                                 "randoms = { count = 2500, seed = 2 }\n";
constexpr const char* triplets = "kind = 'triplets'\nmode = 'sqt'\n"
                                 "bins.s = { min = 3.0, max = 7.0, count = 4 }\n"
                                 "bins.q = { min = 1.0, max = 2.0, count = 2 }\n"
                                 "bins.theta = { min = 0.0, max = 180.0, count = 9 }\n"
                                 "bins.xi_r = { min = 0.0, max = 22.0, count = 11 }\n";

template <typename Widget>
Widget& shown(const Driver& driver, const QString& name)
{
    QCoreApplication::processEvents();
    auto* widget = dynamic_cast<Widget*>(findWidget(driver.window(), name));
    if (widget == nullptr) {
        throw Error(fmt::format("No \"{}\" is showing.", name.toStdString()));
    }
    return *widget;
}

std::vector<double> lastValues(const Driver& driver, const char* dataset, std::ptrdiff_t first,
                               std::ptrdiff_t count)
{
    const std::vector<double> all = driver.lastRun().frame()->at(dataset).toDoubles();
    return {all.begin() + first, all.begin() + first + count};
}

void chooseToCompare(const Driver& driver, const QString& item)
{
    QMenu* menu = shown<QToolButton>(driver, "Compare").menu();
    emit menu->aboutToShow();
    const QList<QAction*> actions = menu->actions();
    const auto action = std::ranges::find(actions, item, &QAction::text);
    QVERIFY(action != actions.end());
    (*action)->trigger();
}

/// A cone on the sky, filled evenly in redshift up to `deepest`.
std::string surveyTable(double deepest, std::uint64_t seed)
{
    Random random(seed);
    std::string table = "ra,dec,redshift\n";
    for (int row = 0; row < 3000; ++row) {
        table += fmt::format("{},{},{}\n", random.uniform(10, 40), random.uniform(-10, 10),
                             random.uniform(0.05, deepest));
    }
    return table;
}

class CorrelateTest : public QObject {
    Q_OBJECT
private slots:
    void allPanesFollowThePickedBin()
    {
        Driver driver;
        driver.openJob(std::string(triplets) + catalogs);
        auto& cloud = shown<views::PointCloud>(driver, "catalog");
        auto& volume = shown<views::HistogramView>(driver, "histogram");
        QVERIFY(volume.isEmpty());
        QVERIFY(eventually([&] { return cloud.drawnCount() == 2500; }));
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(volume.histogram().values.toDoubles(), lastValues(driver, "Q_binned", 0, 72));

        auto& map = shown<views::HeatMap>(driver, "map");
        QTest::mouseClick(&map, Qt::LeftButton, {}, map.frame().pixel({70, 4.5}).toPoint());
        QTest::keyClick(&map, Qt::Key_Right);
        QCOMPARE(shown<QLabel>(driver, "picked bin").text(),
                 "Picked bin  ·  s: 4 to 5 Mpc/h,  q: 1.5 to 2,  θ: 80 to 100°"
                 "  ·  Jackknife regions give error bars");
        QCOMPARE(shown<views::Chart>(driver, "curve").curves().at(0).y,
                 lastValues(driver, "Q_binned", 27, 9));
        QCOMPARE(shown<views::Chart>(driver, "summary").curves().at(0).y,
                 lastValues(driver, "xi", 0, 11));
        QCOMPARE(shown<views::TriangleView>(driver, "triangle").figure()->sides[2],
                 4.5 * std::hypot(1, 1.75));
        const auto count = std::llround(lastValues(driver, "counts/DDD", 31, 1)[0]);
        QVERIFY(shown<QLabel>(driver, "numbers")
                    .text()
                    .contains(QLocale(QLocale::English).toString(count)));

        const Array& corners = shown<app::correlate::CatalogPane>(driver, "Catalog").triangles();
        QVERIFY(eventually([&] { return corners.size() > 0; }));
        for (std::size_t first = 0; first < corners.size(); first += 9) {
            views::Sides sides{};
            for (std::size_t side = 0; side < 3; ++side) {
                const auto along = [&](std::size_t axis) {
                    return corners.at(first + 3 * side + axis) -
                           corners.at(first + 3 * ((side + 1) % 3) + axis);
                };
                sides[side] = std::hypot(along(0), along(1), along(2));
            }
            QVERIFY(views::Range({3.999, 5.001}).contains(std::ranges::min(sides)));
        }

        choose(driver.window(), "Quantity", "counts/DRR");
        QCOMPARE(volume.histogram().values.toDoubles(), lastValues(driver, "counts/DRR", 0, 72));
        choose(driver.window(), "Catalog view", "Close-up");
        QVERIFY(cloud.drawnCount() >= 3 && cloud.drawnCount() < 2500);
        const Vec3d side = views::pointAt(corners, 1) - views::pointAt(corners, 0);
        QCOMPARE_LT(std::abs(dot(side, cloud.camera().forward)), 1e-4);
        for (const char* mode : {"Isosurface", "Slices", "Volume"}) {
            click(driver.window(), mode);
            QCOMPARE_GT(countColours(volume), 300);
            driver.saveScreenshot(QString("correlate-") + mode);
        }

        choose(driver.window(), "Quantity", "zeta");
        for (const auto theme : {app::ThemeChoice::Dark, app::ThemeChoice::Light}) {
            app::chooseTheme(theme);
            const bool dark = theme == app::ThemeChoice::Dark;
            driver.saveScreenshot(dark ? "correlate-dark" : "correlate-light");
            for (views::View* view : std::array<views::View*, 3>{&volume, &cloud, &map}) {
                QCOMPARE(colourAt(*view, {2, 2}),
                         (dark ? views::darkTheme() : views::lightTheme()).surface);
            }
        }
    }

    void everyModeRunsAsItIsSuggested_data()
    {
        QTest::addColumn<QString>("kind");
        QTest::addColumn<QString>("mode");
        QTest::addColumn<QString>("summary");
        QTest::newRow("sides") << "triplets" << "sides" << "ξ";
        QTest::newRow("ruv") << "triplets" << "ruv" << "ξ";
        QTest::newRow("r") << "pairs" << "r" << "pairs";
        QTest::newRow("r_mu") << "pairs" << "r_mu" << "r² ξℓ";
        QTest::newRow("rp_pi") << "pairs" << "rp_pi" << "wₚ";
    }

    void everyModeRunsAsItIsSuggested()
    {
        QFETCH(QString, kind);
        QFETCH(QString, mode);
        QFETCH(QString, summary);
        Driver driver;
        const char* pairs = "kind = 'pairs'\nmode = 'r'\nbins.r = { min = 1.0, max = 20.0, count = "
                            "12, scale = 'log' }\n";
        driver.openJob(std::string(kind == "pairs" ? pairs : triplets) + catalogs);
        choose(driver.window(), "mode", mode);
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(shown<views::Chart>(driver, "summary").yAxis().name, summary);
        QVERIFY(!shown<views::Chart>(driver, "summary").isEmpty());
        QVERIFY(!shown<views::Chart>(driver, "curve").isEmpty());
        QVERIFY(mode == "r" || !shown<views::HeatMap>(driver, "map").isEmpty());
        driver.saveScreenshot("correlate-" + mode);
    }

    void jackknifeGivesErrorBarsAndACovariance()
    {
        Driver driver;
        driver.openJob(std::string(triplets) + catalogs + "jackknife = 8");
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(shown<views::Chart>(driver, "curve").curves().at(0).errors,
                 lastValues(driver, "errors/Q_binned", 45, 9));
        click(driver.window(), "Covariance");
        const views::Cells& matrix = shown<views::HeatMap>(driver, "covariance").cells();
        QCOMPARE(matrix.values.size(), 81);
        QCOMPARE(matrix.values.at(40), 1.0);
        driver.saveScreenshot("correlate-jackknife");
    }

    void comparesWithSlopAndWithOtherRuns()
    {
        Driver driver;
        driver.openJob(std::string(triplets) + catalogs);
        QCOMPARE(driver.runToEnd(), "done");
        chooseToCompare(driver, "With a count at slop 0.05");
        QVERIFY(eventually([&] { return findWidget(driver.window(), "slop report") != nullptr; }));
        QVERIFY(shown<QLabel>(driver, "slop report").text().startsWith("Slop 0.05 took"));
        auto& ratio = shown<views::Chart>(driver, "ratio");
        QVERIFY(std::abs(ratio.curves().at(0).y.at(4) - 1) < 0.1);
        driver.saveScreenshot("correlate-slop");

        const auto& curves = shown<views::Chart>(driver, "curve").curves();
        const std::vector<double> first = curves.at(0).y;
        chooseToCompare(driver, "#2 slop 0.05");
        QVERIFY(!ratio.isVisible());
        driver.workspace().document().set("data.seed", 5);
        QCOMPARE(driver.runToEnd(), "done");
        click(driver.window(), "Compare job #1");
        QVERIFY(eventually([&] { return curves.at(1).name == "#1 job"; }));
        QCOMPARE(curves[1].y, first);
        QCOMPARE(ratio.curves().at(0).y.at(4), first[4] / curves[0].y[4]);
        driver.saveScreenshot("correlate-compare");

        shown<app::correlate::CompareButton>(driver, "Compare")
            .compareWithFile(driver.scratch() / "job.toml");
        QVERIFY(eventually([&] { return driver.window().notice().contains("job.toml"); }));
    }

    void multipolesGetAMapForEachOrder()
    {
        Driver driver;
        driver.openJob(std::string("kind = 'multipoles'\nell_max = 3\nbins.r = { min = 4.0, max = "
                                   "16.0, count = 4 }\n") +
                       catalogs);
        QCOMPARE(driver.runToEnd(), "done");
        choose(driver.window(), "Quantity", "zeta_ell");
        QTest::keyClick(&shown<views::View>(driver, "orders"), Qt::Key_Left);
        QCOMPARE(shown<views::HeatMap>(driver, "map").cells().values.toDoubles(),
                 lastValues(driver, "zeta_ell", 16, 16));
        QVERIFY(!shown<views::Chart>(driver, "summary").isEmpty());
        driver.saveScreenshot("correlate-multipoles");
    }

    void warnsOfRandomsThatAreTooDeep()
    {
        Driver driver;
        driver.scratch().write("data.csv", surveyTable(0.1, 1));
        driver.scratch().write("randoms.csv", surveyTable(0.13, 2));
        driver.openJob("kind = 'pairs'\nmode = 'theta'\ncosmology.omega_m = 0.3\ndata.file = "
                       "'data.csv'\nrandoms.file = 'randoms.csv'\n"
                       "bins.theta = { min = 0.1, max = 3.0, count = 8, scale = 'log' }");
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(shown<views::Chart>(driver, "curve").yAxis().name, "w");
        driver.saveScreenshot("correlate-angular");

        choose(driver.window(), "mode", "r");
        QVERIFY(eventually(
            [&] { return findWidget(driver.window(), "selection warning") != nullptr; }));
        driver.saveScreenshot("correlate-survey");
        choose(driver.window(), "Catalog view", "n(z)");
        const auto& curves = shown<views::Chart>(driver, "redshifts").curves();
        QCOMPARE(curves.at(0).y.back(), 0.0);
        QCOMPARE_GT(curves.at(1).y.back(), 0.0);
        driver.saveScreenshot("correlate-redshifts");
    }
};

const bool registered = registerTest<CorrelateTest>();

} // namespace
} // namespace trigon::test

#include "correlate_test.moc"
