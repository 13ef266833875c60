#include "app/scatter/comparison.hpp"
#include "core/random.hpp"
#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "io/image_file.hpp"
#include "scattering/samples.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/pictures.hpp"
#include "views/scene.hpp"

#include <QInputDialog>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

namespace trigon::test {
namespace {

std::string smallJob()
{
    return gisaxsJob(
        "[substrate]\nmaterial = 'si'\n[[layout]]\ndensity = 1e-4\n[[layout.particle]]\n"
        "material = 'au'\nshape = { type = 'cylinder', radius = 5.0, height = 7.0 }\n"
        "[detector]\ntype = 'flat'\nshape = [200, 160]\npixel_size_mm = 0.6\n"
        "distance_mm = 2200.0\nbeam_center = [185.0, 70.0]\n",
        "kind = 'gisaxs'");
}

views::HeatMap& frameView(const Driver& driver, const char* name = "Simulated frame")
{
    return *driver.workspace().findChild<views::HeatMap*>(name);
}

bool says(const Driver& driver, const QString& words)
{
    return eventually([&] {
        return std::ranges::any_of(driver.window().findChildren<QLabel*>(), [&](QLabel* label) {
            return label->isVisible() && label->text().contains(words);
        });
    });
}

/// Waits until the picture is the finished one of the job in the form.
bool settles(const Driver& driver)
{
    const app::Workspace& workspace = driver.workspace();
    return eventually([&] {
        return workspace.shownJob() && workspace.document().job() && !workspace.busy() &&
               app::sameJob(*workspace.shownJob(), *workspace.document().job());
    });
}

/// Counts for 1e12 photons over a background of 30, with their noise, stored bottom-up.
Array measuredFrame()
{
    using namespace app::scatter;
    const Job job = scattering::gisaxsKind().accept(parseToml(smallJob()), {});
    const Shot shot = shotOf(gisaxs(smallJob()), job.read<scattering::GisaxsJob>(), 0);
    Random random(3);
    std::vector<float> counts;
    for (int row = 199; row >= 0; --row) {
        for (int column = 0; column < 160; ++column) {
            const double mean = 30 + 1e12 * shot.intensity.at(row * 160 + column) *
                                         shot.detector.solidAngle(row, column) /
                                         shot.specularBeam().z;
            counts.push_back(static_cast<float>(mean + std::sqrt(mean) * random.normal()));
        }
    }
    return {std::move(counts), {200, 160}, ""};
}

class ScatterTest : public QObject {
    Q_OBJECT
private slots:
    void aDroppedMeshFollowsTheIncidence()
    {
        Driver driver;
        app::Workspace& workspace = driver.openJob(smallJob());
        QVERIFY(settles(driver));
        Mesh ball = ballMesh(1);
        std::swap(ball.triangles[0][0], ball.triangles[0][1]);
        drop(driver.window(), driver.scratch().write("ball.obj", objText({ball})));
        QVERIFY(says(driver, "80 triangles, 50 × 40 × 30 nm; triangles wound against"));
        QVERIFY(settles(driver));
        QCOMPARE(workspace.document().value("layout.0.particle.0.position.2").number(), 15.0);
        QVERIFY(workspace.findChild<views::Scene*>()->hasPart("particle au"));

        choose(workspace, "Axes", "Pixels");
        QVERIFY(settles(driver));
        const std::vector<double> before = frameView(driver).cells().values.toDoubles();
        dragSlider(workspace, "beam.alpha_i", 0.5);
        QVERIFY(settles(driver));
        QCOMPARE_GT(workspace.document().value("beam.alpha_i").number(), 0.4);
        QCOMPARE_GT(intensityError(frameView(driver).cells().values.toDoubles(), before), 100.0);
        QCOMPARE_GT(countColours(frameView(driver)), 100);
        QVERIFY(
            frameView(driver).readoutAt(frameView(driver).frame().area.center()).contains("αf"));
        driver.saveScreenshot("scatter-mesh");

        ball.triangles.pop_back();
        drop(driver.window(), driver.scratch().write("open.obj", objText({ball})));
        QVERIFY(says(driver, "3 boundary edges"));
    }

    void aBandDragsItsCut()
    {
        Driver driver;
        driver.openJob(smallJob());
        QVERIFY(settles(driver));
        views::HeatMap& map = frameView(driver);
        const auto& cut =
            *findWidget(driver.workspace(), "Horizontal cut")->findChild<views::Chart*>();
        const double onYoneda = cut.curves().at(0).y.at(80);
        const views::Range band = map.overlays().bands.at(0).range;
        const QPoint grip = map.frame().pixel({-0.5, (band.min + band.max) / 2}).toPoint();
        QTest::mousePress(&map, Qt::LeftButton, {}, grip);
        QTest::mouseMove(&map, grip - QPoint(0, 100));
        QTest::mouseMove(&map, grip - QPoint(0, 200));
        QTest::mouseRelease(&map, Qt::LeftButton, {}, grip - QPoint(0, 200));
        QCOMPARE_LT(cut.curves().at(0).y.at(80), onYoneda / 5);
        const double dragged = map.overlays().bands.at(0).range.min;
        QTest::keyClick(&map, Qt::Key_Up);
        QCOMPARE_GT(map.overlays().bands.at(0).range.min, dragged);
    }

    void aMeasuredFrameIsFitted()
    {
        Driver driver;
        app::Workspace& workspace = driver.openJob(smallJob());
        QVERIFY(settles(driver));
        io::writeImage(driver.scratch() / "sample.edf", measuredFrame());
        drop(driver.window(), driver.scratch() / "sample.edf");
        QVERIFY(says(driver, "sample.edf: "));
        trigger(driver.workspace(), "Stored bottom-up");
        QVERIFY(says(driver, "10¹² photons, background 30"));
        driver.saveScreenshot("scatter-measured");
        choose(workspace, "Beside the simulation", "Residual");
        QCOMPARE_LT(frameView(driver, "Measured frame").colourScale().scaling().range().max, 3.0);
        driver.saveScreenshot("scatter-residual");

        choose(workspace, "Axes", "Pixels");
        QVERIFY(settles(driver));
        trigger(driver.workspace(), "Set αi from two spots");
        views::HeatMap& map = frameView(driver, "Measured frame");
        for (const double row : {180, 116}) { // 64 pixels of 0.6 mm at 2200 mm are 1 degree
            QTest::mouseClick(&map, Qt::LeftButton, {}, map.frame().pixel({40, row}).toPoint());
        }
        QCOMPARE_LT(std::abs(workspace.document().value("beam.alpha_i").number() - 0.5), 0.01);
        QCOMPARE_LT(std::abs(workspace.document().value("detector.beam_center.1").number() - 40),
                    1.0);
    }

    void aSessionKeepsTheMeasurement()
    {
        Driver driver;
        driver.openJob(smallJob());
        QCOMPARE(driver.runToEnd(), "done");
        io::writeImage(driver.scratch() / "sample.edf", measuredFrame());
        drop(driver.window(), driver.scratch() / "sample.edf");
        trigger(driver.workspace(), "Stored bottom-up");
        choose(driver.workspace(), "Axes", "Angles");
        QVERIFY(says(driver, "10¹² photons") && settles(driver));
        QTest::keyClick(&frameView(driver), Qt::Key_Plus);
        const QRectF zoom = frameView(driver).zoom();
        driver.window().saveSession(driver.scratch() / "beamtime.trigon");

        driver.reopen();
        driver.window().open(driver.scratch() / "beamtime.trigon");
        QVERIFY(says(driver, "10¹² photons"));
        QCOMPARE(frameView(driver).xAxis().unit, "deg");
        QVERIFY(eventually([&] { return frameView(driver, "Measured frame").zoom() == zoom; }));
    }

    void beamstopsAndMaskFilesHidePixels()
    {
        Driver driver;
        choose(driver.openJob(smallJob()), "Axes", "Pixels");
        QVERIFY(settles(driver));
        io::writeImage(driver.scratch() / "sample.tif", measuredFrame());
        drop(driver.window(), driver.scratch() / "sample.tif");
        QVERIFY(says(driver, "sample.tif: ") && settles(driver));
        views::HeatMap& map = frameView(driver, "Measured frame");
        const auto masked = [&](double column, double row) {
            return map.readoutAt(map.frame().pixel({column, row})).contains("(masked)");
        };
        QVERIFY(!masked(30, 50) && !masked(120.5, 10.5));

        drag(map, map.frame().pixel({20, 40}), map.frame().pixel({40, 60}), Qt::ShiftModifier);
        QVERIFY(eventually([&] { return masked(30, 50); }));
        QVERIFY(!masked(45, 50) && !masked(30, 65));

        std::vector<float> mask(200 * 160);
        std::fill_n(mask.begin(), 20 * 160, 1);
        io::writeImage(driver.scratch() / "Mask.edf", Array(mask, {200, 160}, ""));
        drop(driver.window(), driver.scratch() / "Mask.edf");
        QVERIFY(eventually([&] { return masked(120.5, 10.5); }));
        QVERIFY(masked(30, 50) && !masked(120.5, 25.5));

        io::writeImage(driver.scratch() / "other mask.edf", Array(mask, {160, 200}, ""));
        drop(driver.window(), driver.scratch() / "other mask.edf");
        QVERIFY(says(driver, "The mask has 160 × 200 pixels"));
        trigger(driver.workspace(), "Remove masks and beamstop");
        QVERIFY(says(driver, "sample.tif: ") && settles(driver));
        QVERIFY(!masked(30, 50) && !masked(120.5, 10.5));
    }

    void aPoniFileSetsTheFrameThatIsSaved()
    {
        Driver driver;
        app::Workspace& workspace = driver.openJob(smallJob());
        choose(workspace, "Axes", "Pixels");
        drop(driver.window(),
             driver.scratch().write("beamline.poni",
                                    "poni_version: 2\nDetector: Detector\nDetector_config: "
                                    "{\"pixel1\": 1e-3, \"pixel2\": 1e-3, "
                                    "\"max_shape\": [30, 40]}\nDistance: 1.5\nPoni1: 0.015\nPoni2: "
                                    "0.02\nRot1: 0\nRot2: 0\nRot3: 0\n"));
        QVERIFY(settles(driver));
        QCOMPARE(workspace.shownJob()->values.at("detector.poni").text(), "beamline.poni");
        QCOMPARE(frameView(driver).cells().x.size(), 40);

        click(workspace, "Save frame…");
        answerChooser(workspace, driver.scratch() / "frame", "EDF (*.edf)");
        const Array saved = io::readImage(driver.scratch() / "frame.edf");
        QCOMPARE(saved.shape(), (Array::Shape{30, 40}));
        QCOMPARE_GT(std::ranges::max(saved.toDoubles()), 0.0);
        QCOMPARE(saved.toDoubles(), frameView(driver).cells().values.toDoubles());
    }

    void aScanPlaysAsAMovie()
    {
        Driver driver;
        driver.openJob(smallJob() + "[scan]\nparameter = 'alpha_i'\nvalues = [0.1, 0.2, 0.4]");
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(says(driver, "αi 0.1°") && settles(driver));
        const views::Range limits = frameView(driver).colourScale().scaling().range();
        click(driver.workspace(), "Play");
        QVERIFY(says(driver, "αi 0.4°"));
        QVERIFY(frameView(driver).colourScale().scaling().range() == limits);
    }

    void anInstrumentIsKeptAndForgotten()
    {
        Driver driver;
        const app::Workspace& workspace = driver.openJob(smallJob());
        const Value detector = workspace.document().value("detector");
        QMenu& menu = *onShow<QToolButton>(workspace, "Instruments").menu();
        emit menu.aboutToShow();
        trigger(menu, "Save this detector as…");
        auto& question = *workspace.findChild<QInputDialog*>();
        question.setTextValue("Beamline");
        question.accept();

        type(workspace, "detector.distance_mm", "900");
        emit menu.aboutToShow();
        trigger(menu, "Beamline");
        QCOMPARE(workspace.document().value("detector"), detector);
        trigger(*menu.actions().back()->menu(), "Beamline");
        emit menu.aboutToShow();
        QVERIFY_THROWS_EXCEPTION(Error, trigger(menu, "Beamline"));
    }

    void editorsKeepTheJobValid()
    {
        Driver driver;
        app::Workspace& workspace = driver.openJob(smallJob());
        choose(workspace, "Photons", "By energy");
        QCOMPARE_LT(std::abs(workspace.document().value("beam.energy_kev").number() - 10), 0.002);
        choose(workspace, "Sensor", "A known model");
        choose(workspace, "detector.preset", "pilatus_100k");
        choose(workspace, "layout.0.particle.0.shape.type", "prism");
        choose(workspace, "DWBA term shown", "rr");
        click(workspace, "Add to Layers");
        choose(workspace, "layer.0.material", "polymer");
        click(workspace, "Structure");
        choose(workspace, "layout.0.structure.type", "lattice");
        type(workspace, "Vector c", "0, 0, 12");
        QVERIFY(settles(driver));
        QCOMPARE(workspace.shownJob()->values.at("layout.0.structure.counts.2").integer(), 3);
        QCOMPARE(workspace.shownJob()->values["term"].text(), "rr");
        QCOMPARE(frameView(driver).cells().x.size(), 487);

        workspace.document().setKind(*workspace.document().kinds().back());
        QVERIFY(settles(driver));
        QCOMPARE_GT(countColours(*findWidget(workspace, "Form factor")), 100);
        driver.saveScreenshot("scatter-form-factor");
    }
};

const bool registered = registerTest<ScatterTest>();

} // namespace
} // namespace trigon::test

#include "scatter_test.moc"
