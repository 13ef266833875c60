#include "app/tracks/detector_scene.hpp"
#include "app/tracks/projection_plot.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QLabel>
#include <QTreeWidget>

namespace trigon::test {
namespace {

using namespace app::tracks;

constexpr const char* collisions = "kind = 'seeding'\ngenerate = { events = 4, pileup = 20.0 }";

/// One straight track, and one of 0.6 GeV at 3.8 T that `pt_min` rejects.
constexpr const char* twoTracks = "x,y,z,layer,particle,pt\n"
                                  "30,0,3,0,1,5\n70,0,7,1,1,5\n110,0,11,2,1,5\n160,0,16,3,1,5\n"
                                  "-0.854,29.988,-30,0,2,1\n-4.652,69.845,-70,1,2,1\n"
                                  "-11.487,109.399,-110,2,2,1\n-24.303,158.143,-160,3,2,1\n";

/// These have no meta-object of their own, by which `onShow` would know them.
template <typename View>
View& plotIn(const QWidget& root, const QString& name)
{
    return dynamic_cast<View&>(onShow<views::View>(root, name));
}

Display& displayOf(const Driver& driver)
{
    return *driver.workspace().findChild<Display*>();
}

/// The number with which a label starts; -1 while it has none.
double percentage(const Driver& driver, const QString& label)
{
    const QString text = onShow<QLabel>(driver.window(), label).text();
    return text.contains('%') ? text.section('%', 0, 0).toDouble() : -1;
}

template <typename View>
QPoint placeOf(const Driver& driver, const QString& view, int hit)
{
    const tracking::Hit at = displayOf(driver).seeded().hits.at(hit);
    return plotIn<View>(driver.window(), view).projector()({at.x, at.y, at.z}).toPoint();
}

class TracksTest : public QObject {
    Q_OBJECT
private slots:
    void stagesAndEventsShowWhatTheRunFound()
    {
        Driver driver;
        driver.openJob(collisions);
        QCOMPARE(driver.runToEnd(), "done");
        const Frame result = *driver.lastRun().frame();
        const Display& display = displayOf(driver);
        QTest::keyClick(&onShow<QAbstractSlider>(driver.window(), "Event"), Qt::Key_Home);
        QVERIFY(eventually([&] { return display.seeded().count == 4; }));
        QTest::keyClick(&onShow<QAbstractSlider>(driver.window(), "Event"), Qt::Key_End);
        QVERIFY(eventually([&] { return display.seeded().id == 3; }));
        QCOMPARE(onShow<QLabel>(driver.window(), "shown event").text(), "Event 3");

        for (const auto& [stage, dataset] : {std::pair{"Hits", "n_hits"},
                                             {"Doublets", "n_doublets"},
                                             {"Links", "n_links"},
                                             {"Seeds", "n_quadruplets"}}) {
            const auto count = static_cast<qlonglong>(result.at(dataset).at(3));
            click(driver.window(), stage + (' ' + QLocale(QLocale::English).toString(count)));
            QCOMPARE(onShow<views::View>(driver.window(), "xy").table().rows, count);
            plotIn<DetectorScene>(driver.window(), "detector").flush();
            driver.window().repaint();
            views::Background::finishAll();
            for (const char* view : {"detector", "xy", "rz"}) {
                QCOMPARE_GT(countColours(onShow<views::View>(driver.window(), view)), 200);
            }
            driver.saveScreenshot(QString("tracks-%1").arg(stage).toLower());
        }
        QTest::keyClick(&onShow<views::View>(driver.window(), "xy"), Qt::Key_Right);
        QCOMPARE(display.findings().at(0).kind, "Seed");
        plotIn<DetectorScene>(driver.window(), "detector").flush();
        driver.saveScreenshot("tracks-pick");
    }

    void tickingOneSourceOfHitsUnticksTheOther()
    {
        Driver driver;
        driver.scratch().write("hits.csv", twoTracks);
        app::JobDocument& document =
            driver.openJob("kind = 'seeding'\ndata.file = 'hits.csv'").document();
        click(driver.window(), "Generated events");
        QVERIFY(document.values()["data"].isNull());
        QVERIFY(document.job().has_value());
        type(driver.window(), "generate.events", "3");

        click(driver.window(), "Hits from a file");
        QVERIFY(document.values()["generate"].isNull());
        QCOMPARE(document.value("data.file"), Value("hits.csv"));
        QVERIFY(document.job().has_value());

        document.undoStack().undo();
        QCOMPARE(document.value("generate.events").integer(), 3);
        QVERIFY(document.job().has_value());
    }

    void spacePlaysAndPauses()
    {
        Driver driver;
        driver.openJob(collisions);
        const auto& play = onShow<QAbstractButton>(driver.window(), "Play");
        for (const bool playing : {true, false, true}) {
            press(driver.window(), Qt::Key_Space);
            QCOMPARE(play.isChecked(), playing);
        }
        QVERIFY(eventually([&] { return displayOf(driver).stage() == Stage::Doublets; }));
        findWidget(driver.window(), "TOML")->setFocus();
        press(driver.window(), Qt::Key_Space);
        QVERIFY(findWidget(driver.window(), "Job as TOML") != nullptr && play.isChecked());
        trigger(driver.window(), "Start");
        QVERIFY(!play.isChecked());
    }

    void aSessionKeepsTheEventAndTheHit()
    {
        Driver driver;
        driver.openJob(collisions);
        QVERIFY(eventually([&] { return displayOf(driver).seeded().count == 4; }));
        QTest::keyClick(&onShow<QAbstractSlider>(driver.window(), "Event"), Qt::Key_End);
        QVERIFY(eventually([&] { return displayOf(driver).seeded().id == 3; }));
        QTest::keyClick(&onShow<views::View>(driver.window(), "xy"), Qt::Key_Left);
        const std::optional<int> picked = displayOf(driver).picked();
        QVERIFY(picked);
        driver.window().saveSession(driver.scratch() / "work.trigon");
        driver.reopen();
        driver.window().open(driver.scratch() / "work.trigon");
        QVERIFY(eventually([&] { return displayOf(driver).seeded().id == 3; }));
        QCOMPARE(displayOf(driver).picked(), picked);
    }

    void slidersMoveTheScoreWithoutARun()
    {
        Driver driver;
        driver.openJob(collisions);
        QVERIFY(eventually([&] { return percentage(driver, "efficiency") > 99; }));
        const double fakes = percentage(driver, "fake rate");
        dragSlider(driver.window(), "generate.pileup", 0.5);
        QVERIFY(eventually([&] { return percentage(driver, "fake rate") > 3 * fakes; }));
        QVERIFY(eventually([&] { return displayOf(driver).seeded().size() > 15'000; }));
        dragSlider(driver.window(), "cuts.pt_min", 0.5);
        QVERIFY(eventually([&] { return percentage(driver, "efficiency") < 40; }));
        QVERIFY(eventually([&] { return displayOf(driver).seeded().missed.size() > 100; }));
        driver.saveScreenshot("tracks-sliders");
    }

    void aClickedHitNamesTheCutThatRejectedIt()
    {
        Driver driver;
        drop(driver.window(), driver.scratch().write("hits.csv", twoTracks));
        QVERIFY(eventually([&] { return displayOf(driver).seeded().size() == 8; }));
        QVERIFY(eventually([&] { return percentage(driver, "efficiency") == 50; }));

        auto& plot = plotIn<ProjectionPlot>(driver.window(), "xy");
        QTest::mouseClick(&plot, Qt::LeftButton, {}, placeOf<ProjectionPlot>(driver, "xy", 4));
        const auto& list = onShow<QTreeWidget>(driver.window(), "findings");
        QCOMPARE(list.topLevelItem(0)->text(1), "pt_min: 0.6 < 0.8 GeV");
        QVERIFY(plot.readoutAt(placeOf<ProjectionPlot>(driver, "xy", 7)).contains("no [0, 3]"));
        driver.saveScreenshot("tracks-rejected");

        QTest::mouseClick(&plotIn<DetectorScene>(driver.window(), "detector"), Qt::LeftButton, {},
                          placeOf<DetectorScene>(driver, "detector", 3));
        QCOMPARE(list.topLevelItem(0)->text(0), "✓ Seed");
        QCOMPARE(list.topLevelItem(0)->text(2), "0 1 2 3");

        type(driver.window(), "cuts.pt_min", "0.6004");
        QVERIFY(eventually([&] { return displayOf(driver).seeded().job.cuts.ptMin == 0.6004; }));
        const QStringList verdict = judgePair(displayOf(driver).seeded(), 4, 5).verdict.split(' ');
        QCOMPARE_LT(verdict.value(1).toDouble(), verdict.value(3).toDouble());

        type(driver.window(), "cuts.pt_min", "0.5");
        QVERIFY(eventually([&] { return displayOf(driver).seeded().seeds.size() == 2; }));
        QCOMPARE(displayOf(driver).picked(), 3);
    }

    void aTrackMlFileBringsItsTruth()
    {
        Driver driver;
        driver.scratch().write("event1-truth.csv",
                               "hit_id,particle_id,tpx,tpy\n1,7,2,0\n2,7,2,0\n3,7,2,0\n4,7,2,0\n");
        drop(driver.window(),
             driver.scratch().write("event1-hits.csv", "hit_id,x,y,z,volume_id,layer_id\n"
                                                       "1,32,0,0,8,2\n2,72,0,0,8,4\n"
                                                       "3,116,0,0,8,6\n4,172,0,0,8,8\n"));
        QVERIFY(eventually([&] { return displayOf(driver).seeded().size() == 4; }));
        QCOMPARE(displayOf(driver).seeded().particles.front(), 7);
        QCOMPARE(driver.workspace().document().value("field"), Value(2.0));

        click(driver.window(), "Generate events");
        QVERIFY(eventually([&] { return displayOf(driver).seeded().size() > 1000; }));
    }
};

const bool registered = registerTest<TracksTest>();

} // namespace
} // namespace trigon::test

#include "tracks_test.moc"
