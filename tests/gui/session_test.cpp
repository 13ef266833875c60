#include "app/session/autosave.hpp"
#include "app/session/display_state.hpp"
#include "app/session/locate_dialog.hpp"
#include "core/random.hpp"
#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/histogram_view.hpp"
#include "views/point_cloud.hpp"

#include <QDir>
#include <QProcess>

#include <fmt/format.h>

namespace trigon::test {
namespace {

namespace fs = std::filesystem;

constexpr const char* triplets = "kind = 'triplets'\nmode = 'sqt'\nbox = 80.0\n"
                                 "data.file = 'data/points.csv'\n"
                                 "bins.s = { min = 4.0, max = 8.0, count = 4 }\n"
                                 "bins.q = { min = 1.0, max = 2.0, count = 2 }\n"
                                 "bins.theta = { min = 0.0, max = 180.0, count = 9 }\n";

void writePoints(Scratch& scratch, const std::string& folder)
{
    Random random(1);
    std::string table = "x,y,z\n";
    for (int row = 0; row < 1500; ++row) {
        table += fmt::format("{},{},{}\n", random.uniform(0, 80), random.uniform(0, 80),
                             random.uniform(0, 80));
    }
    fs::create_directories(scratch / folder);
    scratch.write(folder + "/points.csv", table);
}

/// Runs a job in the folder "old", and changes its display and then a parameter.
void workInAFolder(Driver& driver)
{
    writePoints(driver.scratch(), "old/data");
    const app::Workspace& workspace = driver.openJob(triplets, "old/job");
    QCOMPARE(driver.runToEnd(), "done");
    choose(workspace, "Quantity", "counts/DDD");
    click(workspace, "Slices");
    auto& volume = *workspace.findChild<views::HistogramView*>("histogram");
    QTest::keyClick(&volume, Qt::Key_Plus);
    QTest::keyClick(&volume, Qt::Key_Up);
    volume.chooseColourStyle({views::ColourMap::Cividis, views::Scale::Linear});
}

bool showsResult(const Driver& driver, const fs::path& result)
{
    return eventually([&] {
        return driver.window().currentWorkspace() != nullptr &&
               driver.workspace().shownResult() == result && !driver.window().engine().answering();
    });
}

/// What the views really hold, rather than what a session has asked of them.
Value settledDisplay(const Driver& driver)
{
    QTest::qWait(200);
    driver.workspace().display().release();
    return driver.workspace().display().values();
}

class SessionTest : public QObject {
    Q_OBJECT
private slots:
    void init() { fs::remove_all(app::Autosave::folder()); }

    void reopensAfterItsFolderHasMoved()
    {
        Driver driver;
        workInAFolder(driver);
        const Value values = driver.workspace().document().values();
        const Value display = settledDisplay(driver);
        driver.window().saveSession(driver.scratch() / "old/work.trigon");
        fs::rename(driver.scratch() / "old", driver.scratch() / "new");

        driver.reopen();
        driver.window().open(driver.scratch() / "new/work.trigon");
        QVERIFY(showsResult(driver, driver.scratch() / "new/job.h5"));
        const app::Workspace& workspace = driver.workspace();
        QCOMPARE(workspace.document().values(), values);
        QCOMPARE(workspace.document().file(), driver.scratch() / "new/job.toml");
        QVERIFY(!workspace.document().unsaved());
        QVERIFY(app::sameJob(*workspace.shownJob(), *workspace.document().job()));
        QCOMPARE(toTomlValue(settledDisplay(driver)), toTomlValue(display));
        const auto& volume = *workspace.findChild<views::HistogramView*>("histogram");
        QCOMPARE(volume.mode(), views::HistogramMode::Slice);
        QCOMPARE(volume.viewpoint().zoom, 1.2);
        QCOMPARE(volume.colourStyle().map, views::ColourMap::Cividis);
        QCOMPARE(driver.window().notice(), "");
        driver.saveScreenshot("session-reopened");

        driver.reopen();
        click(driver.window(), "work.trigon");
        QVERIFY(showsResult(driver, driver.scratch() / "new/job.h5"));
    }

    void theLabGoesThroughTheFileChoosers()
    {
        Driver driver;
        driver.openJob("kind = 'binnings'\ntriangles.count = 50000");
        click(driver.window(), "Coarse bins");
        const auto drawn = [&] {
            return eventually([&] {
                const auto& curves = onShow<views::Chart>(driver.window(), "left_curve").curves();
                return !curves.empty() && curves[0].y.size() == 3;
            });
        };
        QVERIFY(drawn());
        trigger(driver.window(), "Save Session");
        answerChooser(driver.window(), driver.scratch() / "lesson");
        QVERIFY(fs::exists(driver.scratch() / "lesson.trigon"));

        driver.reopen();
        trigger(driver.window(), "Open…");
        answerChooser(driver.window(),
                      "lesson.trigon"); // it starts in the folder of the last choice
        QVERIFY(drawn());
        QVERIFY(findWidget(driver.window(), "lesson") != nullptr);
        QCOMPARE(driver.window().notice(), "");
    }

    void movedFilesCanBeLocated()
    {
        Driver driver;
        workInAFolder(driver);
        driver.window().saveSession(driver.scratch() / "work.trigon");
        fs::rename(driver.scratch() / "old", driver.scratch() / "new");
        driver.reopen();
        driver.window().open(driver.scratch() / "work.trigon");
        auto* dialog = driver.window().findChild<app::LocateDialog*>();
        QVERIFY(dialog != nullptr);
        driver.saveScreenshot("session-locate");
        click(*dialog, "Locate…");
        answerChooser(*dialog, driver.scratch() / "new/data/points.csv");
        QVERIFY(showsResult(driver, driver.scratch() / "new/job.h5"));
        QCOMPARE(driver.workspace().document().value("data.file"), "data/points.csv");
        QVERIFY(findWidget(driver.window(), "stale") == nullptr);
        const auto& cloud = *driver.workspace().findChild<views::PointCloud*>("catalog");
        QVERIFY(eventually([&] { return cloud.drawnCount() == 1500; }));
    }

    void opensFormatOne()
    {
        Driver driver;
        writePoints(driver.scratch(), "data");
        fs::create_directories(driver.scratch() / "work/results");
        const fs::path result = driver.scratch() / "work/results/survey.h5";
        const app::Workspace& workspace = driver.openJob(
            "kind = 'pairs'\nmode = 'r'\nbox = 80.0\ndata.file = '../data/points.csv'\n"
            "bins.r = { min = 2.0, max = 20.0, count = 9 }",
            "work/survey");
        driver.window().runs().start(*workspace.document().job(), "survey", result);
        QVERIFY(eventually([&] { return !driver.lastRun().running(); }));
        fs::copy(fs::path(__FILE__).parent_path() / "../session/format1.trigon",
                 driver.scratch() / "work");
        driver.reopen();
        driver.window().open(driver.scratch() / "work/format1.trigon");
        QVERIFY(showsResult(driver, result));
        const Value display = settledDisplay(driver);
        QCOMPARE(display["quantity"], "counts/DD");
        QCOMPARE(display.at("picked_bin.0"), 6);
        QCOMPARE(display.at("comparison.0.file"), result.string());
        const auto& curve = *driver.workspace().findChild<views::Chart*>("curve");
        QCOMPARE(curve.zoom(), QRectF(0.25, 0, 0.5, 1));
        QCOMPARE(curve.yAxis().scale, views::Scale::Linear);
        const auto& cloud = *driver.workspace().findChild<views::PointCloud*>("catalog");
        QCOMPARE(cloud.viewpoint().elevation, 40.0);
        QCOMPARE(cloud.colourStyle().map, views::ColourMap::Cividis);
    }

    void aForeignSessionStartsNothingAndBreaksNothing()
    {
        Driver driver;
        const std::string command = "touch " + (driver.scratch() / "ran").string();
        driver.window().open(driver.scratch().write(
            "odd.trigon",
            fmt::format("trigon_session = 1\nlauncher = '{0}'\n[[workspace]]\nkind = 'pairs'\n"
                        "host = '{0}'\nrun = true\njob = {{ launcher = '{0}' }}\n"
                        "display = {{ picked_bin = [1e300, -5, 7], curve_axis = 99, plane = -1, "
                        "level = 'x', angle = nan, upper_panes = [], comparison = 3 }}",
                        command)));
        QVERIFY(driver.workspace().document().problem());
        QCOMPARE(settledDisplay(driver)["angle"], 60.0);
        QVERIFY(driver.window().runs().runs().empty());
        QVERIFY(!fs::exists(driver.scratch() / "ran"));

        driver.window().open(driver.scratch().write("new.trigon", "trigon_session = 7"));
        QVERIFY(driver.window().notice().contains("new.trigon: session format 7 is newer"));
    }

    void recoversFromACrash()
    {
        Driver driver;
        writePoints(driver.scratch(), "data");
        QProcess other;
        other.start(QCoreApplication::applicationDirPath() + "/trigon",
                    {QString::fromStdString(driver.scratch().write("lost.toml", triplets))});
        QVERIFY(eventually(
            [] { return !QDir(app::Autosave::folder()).entryList({"*.trigon"}).isEmpty(); }));
        driver.window().startAutosave();
        QCOMPARE(driver.window().notice(), ""); // that window is alive
        other.kill();
        QVERIFY(other.waitForFinished(patience));
        fs::remove(driver.scratch() / "lost.toml");

        driver.reopen();
        driver.window().startAutosave();
        QVERIFY(driver.window().notice().contains("did not close properly"));
        driver.saveScreenshot("session-recover");
        click(driver.window(), "Recover Last Session");
        QCOMPARE(driver.workspace().document().title(), "lost");
        type(driver.workspace(), "bins.s.count", "3");

        driver.reopen();
        driver.window().startAutosave();
        QCOMPARE(driver.window().notice(), "");
        click(driver.window(), "Reopen Last Session");
        QCOMPARE(driver.workspace().document().value("bins.s.count"), 3);
    }
};

const bool registered = registerTest<SessionTest>();

} // namespace
} // namespace trigon::test

#include "session_test.moc"
