#include "app/shell/appearance.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/point_cloud.hpp"

#include <QComboBox>
#include <QLabel>
#include <QSlider>

#include <numbers>

namespace trigon::test {
namespace {

std::string universe(double longestStep = 0.1)
{
    return fmt::format(
        "kind = 'nbody'\n"
        "cosmology = {{ omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, sigma8 = 0.9 }}\n"
        "initial = {{ box = 24, particles_per_side = 16, redshift = 9, seed = 3 }}\n"
        "gravity.softening = 0.2\n"
        "time.max_dlna = {}\n"
        "output = {{ redshifts = [1, 0], snapshots = true }}\n"
        "halos.min_members = 8",
        longestStep);
}

bool shows(const Driver& driver, const QString& redshift)
{
    return eventually(
        [&] { return onShow<QLabel>(driver.window(), "shown redshift").text() == redshift; });
}

double densest(const Driver& driver)
{
    return std::ranges::max(
        onShow<views::PointCloud>(driver.window(), "Particles").points().values.toDoubles());
}

/// The result of the second run, which the dialog has started.
Frame correlation(Driver& driver)
{
    const bool ended =
        eventually([&] { return driver.lastRun().number() > 1 && !driver.lastRun().running(); });
    if (!ended || driver.lastRun().state() != app::Run::State::Done) {
        throw Error((driver.window().notice() + driver.lastRun().describe()).toStdString());
    }
    return *driver.lastRun().frame();
}

class SimulateTest : public QObject {
    Q_OBJECT
private slots:
    void aSessionKeepsTheTime()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(shows(driver, "z = 0.00"));
        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_Home);
        QVERIFY(shows(driver, "z = 9.00"));
        driver.window().saveSession(driver.scratch() / "universe.trigon");
        driver.workspace().document().undoStack().undo();
        QVERIFY(shows(driver, "z = 0.00"));

        driver.reopen();
        driver.window().open(driver.scratch() / "universe.trigon");
        QVERIFY(shows(driver, "z = 9.00"));
    }

    void fromRunThroughTheTimelineToCorrelate()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(shows(driver, "z = 0.00"));
        QCOMPARE(onShow<views::PointCloud>(driver.window(), "Particles").drawnCount(), 4096U);
        QVERIFY(!onShow<views::HeatMap>(driver.window(), "Density slab").isEmpty());
        QVERIFY(!onShow<views::Chart>(driver.window(), "Mass function").isEmpty());
        QCOMPARE(onShow<views::Chart>(driver.window(), "Power spectrum").curves().back().name,
                 "Linear theory");
        const double today = densest(driver);

        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_Home);
        QVERIFY(shows(driver, "z = 9.00"));
        QCOMPARE_LT(densest(driver), today / 10);
        press(driver.window(), Qt::Key_Space); // the focus is where opening and Run have left it
        QVERIFY(eventually([&] {
            return onShow<QLabel>(driver.window(), "shown redshift").text() != "z = 9.00";
        }));
        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_End);
        QVERIFY(shows(driver, "z = 0.00"));

        click(driver.window(), "Correlate this…");
        type(*driver.window().findChild<QDialog*>(), "How many", "600"); // Enter accepts
        QCOMPARE(correlation(driver).at("norm/DDD").at(0), 600.0 * 599 * 598 / 6);
        QCOMPARE(driver.workspace().document().kind().name, "triplets");
        QCOMPARE(driver.workspace().document().value("box").number(), 24.0);
    }

    void theTimelineLeadsToTheOutputs()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(shows(driver, "z = 0.00"));
        auto& slider = onShow<QSlider>(driver.window(), "Redshift");
        const auto& masses = onShow<views::Chart>(driver.window(), "Mass function");
        QTest::mouseClick(&slider, Qt::LeftButton, {}, {2, slider.height() / 2});
        QVERIFY(shows(driver, "z = 9.00"));
        QVERIFY(masses.isEmpty());
        QTest::keyClick(&slider, Qt::Key_PageUp);
        QVERIFY(shows(driver, "z = 1.00"));
        const std::vector<double> atOutput = masses.curves().at(0).x;
        QVERIFY(!atOutput.empty());

        slider.setValue((slider.value() + slider.maximum()) / 2);
        QVERIFY(eventually([&] {
            return onShow<QLabel>(driver.window(), "shown redshift").text() != "z = 1.00";
        }));
        QCOMPARE(masses.curves().at(0).x, atOutput);
        QCOMPARE(masses.detail(), "z = 1");
        const auto& cloud = onShow<views::PointCloud>(driver.window(), "Particles");
        QVERIFY(cloud.detail().endsWith(", halos of z = 1"));
        driver.saveScreenshot("simulate-between-outputs");
    }

    void oneAxisHoldsThePowerOfAllTimes()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        auto& slider = onShow<QSlider>(driver.window(), "Redshift");
        const auto& power = onShow<views::Chart>(driver.window(), "Power spectrum");
        QVERIFY(shows(driver, "z = 0.00"));
        const views::Range today = power.frame().y.scaling.range();
        for (const auto& [key, redshift] : {std::pair{Qt::Key_Home, "z = 9.00"},
                                            {Qt::Key_PageUp, "z = 1.00"},
                                            {Qt::Key_End, "z = 0.00"}}) {
            QTest::keyClick(&slider, key);
            QVERIFY(shows(driver, redshift));
            QCOMPARE(power.frame().y.scaling.range(), today);
            QVERIFY(today.contains(std::ranges::min(power.curves().at(0).y)));
            QVERIFY(today.contains(std::ranges::max(power.curves().at(0).y)));
        }
    }

    void theSlabsColoursRunAsTheParticlesDo()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(shows(driver, "z = 0.00"));
        for (const views::Theme& theme : {views::darkTheme(), views::lightTheme()}) {
            app::showTheme(theme);
            for (const char* name : {"Particles", "Density slab"}) {
                const auto& scale = onShow<views::View>(driver.window(), name).colourScale();
                QTRY_COMPARE(qGray(scale.colourOfShare(1)) > qGray(scale.colourOfShare(0)),
                             theme.dark);
            }
        }
    }

    void halosGoToCorrelateInRedshiftSpace()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        const auto halos =
            static_cast<double>(driver.lastRun().frame()->at("outputs/1/halos/x").size());
        click(driver.window(), "Correlate this…");
        const QDialog& dialog = *driver.window().findChild<QDialog*>();
        choose(dialog, "Points", "The most massive halos");
        choose(dialog, "Space", "Redshift space, seen along z");
        choose(dialog, "Statistic", "Pairs");
        click(dialog, "Correlate");
        const Frame result = correlation(driver);
        QCOMPARE(result.at("norm/DD").at(0), halos * (halos - 1) / 2);
        QVERIFY(result.has("xi_ell"));
        QCOMPARE(driver.lastRun().result().filename(), "job-halos-z0.h5");
    }

    void halosGoToCorrelateBeforeTheRunEnds()
    {
        Driver driver;
        driver.openJob(universe());
        QCOMPARE(driver.runToEnd(), "done");
        app::Run& run = driver.lastRun();
        const auto halos = static_cast<double>(run.frame()->at("outputs/0/halos/x").size());

        // Back to how things stood at z = 1: that frame is the newest, and there is no result yet.
        std::optional<Frame> earlier;
        const Value question = Value::Table{
            {"op", "timeline"}, {"result", run.result().string()}, {"time", -std::numbers::ln2}};
        connect(driver.window().engine().send(question, &run), &app::Request::done, this,
                [&](const Frame& frame) { earlier = frame; });
        QVERIFY(eventually([&] { return earlier.has_value(); }));
        std::filesystem::remove(run.result());
        earlier->attributes.set("partial", true);
        emit run.frameArrived(*earlier);

        click(driver.window(), "Correlate this…");
        const QDialog& dialog = *driver.window().findChild<QDialog*>();
        choose(dialog, "Points", "The most massive halos");
        choose(dialog, "Statistic", "Pairs");
        click(dialog, "Correlate");
        QCOMPARE(correlation(driver).at("norm/DD").at(0), halos * (halos - 1) / 2);
    }

    void aStoppedRunResumes()
    {
        Driver driver;
        const app::Run* first = driver.openJob(universe(0.01)).run();
        QVERIFY(eventually([&] {
            return first->frame() && first->frame()->attributes["view/redshift"].numberOr(9) < 9;
        }));
        driver.workspace().stop();
        QVERIFY(eventually([&] { return first->state() == app::Run::State::Cancelled; }));
        click(driver.window(), "Resume");
        QVERIFY(eventually([&] { return driver.lastRun().state() == app::Run::State::Done; }));
        QVERIFY(driver.lastRun().log().join(' ').contains("Resuming at redshift"));
        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_Home);
        QVERIFY(shows(driver, "z = 9.00"));
    }

    void aRunOnRanksShowsItsDomains()
    {
        Driver driver;
        driver.openJob(universe());
        choose(driver.window(), "Machine", "This machine, MPI");
        type(driver.window(), "Ranks", "4");
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(shows(driver, "z = 0.00"));
        const auto& cloud = onShow<views::PointCloud>(driver.window(), "Particles");
        const auto& balance = onShow<views::Chart>(driver.window(), "Load balance");
        QVERIFY(cloud.hasPart("domains"));
        QCOMPARE(balance.curves().at(0).y.size(), 4U);
        const std::vector<double> today = balance.curves().at(1).y;
        driver.saveScreenshot("simulate-ranks");

        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_Home);
        QVERIFY(shows(driver, "z = 9.00"));
        QVERIFY(balance.curves().at(1).y != today);
        click(driver.window(), "Domains");
        QVERIFY(!cloud.hasPart("domains"));
    }

    void twoRunsShareCameraAndRedshift()
    {
        Driver driver;
        driver.openJob(universe(), "strong");
        QCOMPARE(driver.runToEnd(), "done");
        type(driver.window(), "cosmology.sigma8", "0.45");
        QCOMPARE(driver.runToEnd(), "done");
        click(driver.window(), "Compare job #2");
        QCOMPARE(onShow<QComboBox>(driver.window(), "Compare").currentText(), "#1 strong");
        QVERIFY(
            eventually([&] { return findWidget(driver.window(), "Ratio of P(k)") != nullptr; }));
        driver.saveScreenshot("simulate-compare");

        QTest::keyClick(&onShow<QSlider>(driver.window(), "Redshift"), Qt::Key_Home);
        QVERIFY(shows(driver, "z = 9.00"));
        const auto& ratio = onShow<views::Chart>(driver.window(), "Ratio of P(k)");
        QVERIFY(eventually([&] { return std::abs(ratio.curves().at(0).y.at(0) - 0.25) < 0.02; }));

        auto& left = onShow<views::PointCloud>(driver.window(), "Particles");
        QTest::mousePress(&left, Qt::LeftButton, {}, {50, 50});
        QTest::mouseMove(&left, {120, 60});
        QTest::mouseRelease(&left, Qt::LeftButton, {}, {120, 60});
        QVERIFY(left.viewpoint() != views::Viewpoint());
        QVERIFY(onShow<views::PointCloud>(driver.window(), "Compared particles").viewpoint() ==
                left.viewpoint());
    }
};

const bool registered = registerTest<SimulateTest>();

} // namespace
} // namespace trigon::test

#include "simulate_test.moc"
