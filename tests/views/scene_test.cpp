#include "core/random.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/crowding.hpp"
#include "views/histogram_view.hpp"
#include "views/pictures.hpp"
#include "views/point_cloud.hpp"

#include <QScreen>
#include <QSignalSpy>

namespace trigon::test {
namespace {

using namespace views;

constexpr BinIndex peak{1, 3, 4};

/// Zero but for one bin, on axes of different lengths so that a transposition shows.
Histogram onePeak()
{
    Histogram histogram{.axes = {{{Axis::logarithmic(1, 16, 4), "s", "Mpc/h"},
                                  {Axis::linear(1, 2, 5), "q"},
                                  {Axis::linear(0, 180, 6), "θ", "deg"}}},
                        .name = "DDD"};
    std::vector<std::int64_t> counts(120);
    counts[histogram.indexOf(peak)] = 7;
    histogram.values = Array(counts);
    return histogram;
}

class SceneTest : public QObject {
    Q_OBJECT
private slots:
    void drawsAndPicksABinWhereItLies()
    {
        HistogramView view;
        view.setHistogram(onePeak());
        view.setColourStyle({.limits = Range{0, 7}});
        showView(view);
        for (const auto mode :
             {HistogramMode::Volume, HistogramMode::Isosurface, HistogramMode::Slice}) {
            view.setMode(mode);
            view.setSelection(mode == HistogramMode::Slice ? std::optional(peak) : std::nullopt);
            const QPointF pixel = view.camera().project(view.boxOf(peak).centre()) + QPointF(2, 3);
            QCOMPARE_GT(colourDistance(colourAt(view, pixel), lightTheme().surface), 100);
            QCOMPARE(view.readoutAt(pixel),
                     "DDD = 7\ns: 2 to 4 Mpc/h\nq: 1.6 to 1.8\nθ: 120 to 150°");
            const QSignalSpy picks(&view, &HistogramView::binPicked);
            QTest::mouseClick(&view, Qt::LeftButton, {}, pixel.toPoint());
            QCOMPARE(picks.value(0).value(0).value<BinIndex>(), peak);
            QVERIFY(!view.binAt({3, 3}));
        }
    }

    void anIsosurfaceEnclosesTheSmallerSide()
    {
        Histogram histogram = onePeak();
        std::vector<double> values(120, 9);
        values[histogram.indexOf(peak)] = 1;
        histogram.values = Array(values);
        HistogramView view;
        view.setMode(HistogramMode::Isosurface);
        view.setLevel(0.5);
        view.setHistogram(histogram);
        showView(view);
        Background::finishAll();
        QCOMPARE(view.caption(), "DDD ≤ 5");
        QCOMPARE(view.binAt(view.camera().project(view.boxOf(peak).centre())), peak);
    }

    /// Nothing here asks for a picture, so a software renderer makes them on its own thread.
    void theScreenCatchesUpWithASceneThatKeepsChanging()
    {
        Scene scene;
        scene.setAxes(SceneAxes{});
        showView(scene);
        for (int step = 0; step <= 20; ++step) {
            Surface cube{.colour = step == 20 ? Qt::red : Qt::blue};
            cube.addBox({{0.3, 0.3, 0.3}, {0.7, 0.7, 0.7}});
            scene.setParts({{std::to_string(step), cube}});
            scene.setViewpoint({.azimuth = 5.0 * step});
            QTest::qWait(4);
        }
        QVERIFY(!scene.hasPart("19"));
        QVERIFY(eventually([&] {
            const QPoint at = scene.camera().project({0.5, 0.5, 0.5}).toPoint();
            const QColor colour = scene.screen()
                                      ->grabWindow(scene.winId(), at.x(), at.y(), 2, 2)
                                      .toImage()
                                      .pixelColor(0, 0);
            return colour.red() > colour.blue() + 60 &&
                   scene.shownCamera().position == scene.camera().position;
        }));
    }

    void aPointTellsItsPlaceAndValue()
    {
        PointCloud cloud;
        cloud.setPoints({Array(std::vector{1.0, 2.0, 3.0, 9.0, 8.0, 7.0}),
                         Array(std::vector{4.0, 5.0}),
                         "density",
                         {},
                         "nm"});
        showView(cloud);
        cloud.flush();
        QCOMPARE(cloud.readoutAt(cloud.camera().project({9, 8, 7}) + QPointF(1, 2)),
                 "density = 5\nx = 9 nm\ny = 8 nm\nz = 7 nm");
        QCOMPARE(cloud.readoutAt({2, 2}), "");
    }

    void labelsLogBinsWithPhysicalValues()
    {
        HistogramView view;
        view.setHistogram(onePeak());
        const Tick tick = view.axes()->ticks[0].at(1);
        QCOMPARE(tick.label, "2");
        QCOMPARE(tick.value, 0.25);
    }

    void slicesKeepTheirAxes()
    {
        const Cells plane = onePeak().slice(peak, 2, 0);
        QCOMPARE(plane.x.size(), 6);
        QCOMPARE(plane.values.at(1 * 6 + 4), 7);
        QCOMPARE(onePeak().line(peak, 1), (std::vector<double>{0, 0, 0, 7, 0}));
    }

    void vtkAndTheLabelsShareOneCamera()
    {
        Scene scene;
        const Box small{{7.8, 0.8, 1.8}, {8.2, 1.2, 2.2}};
        Surface cube{.colour = Qt::red};
        cube.addBox(small);
        scene.setAxes(SceneAxes{{{0, 0, 0}, {10, 5, 3}}, {"x", "y", "z"}});
        scene.setPart("cube", cube);
        showView(scene);
        const auto seesCube = [&] {
            const QColor colour = colourAt(scene, scene.camera().project(small.centre()));
            return colour.red() > colour.green() + 60;
        };
        QVERIFY(seesCube());
        const QSignalSpy turns(&scene, &Scene::viewpointChanged);
        drag(scene, {200, 200}, {300, 240});
        drag(scene, {200, 200}, {220, 180}, Qt::ShiftModifier);
        scene.resize(400, 420);
        QVERIFY(!turns.empty());
        QVERIFY(seesCube());
        scene.removePart("cube");
        QVERIFY(!seesCube());
    }

    void cloudKeepsToItsBudgetInBothThemes()
    {
        Random random(2);
        std::vector<float> positions(3 * 20'000);
        std::ranges::generate(positions,
                              [&] { return static_cast<float>(50 + 8 * random.normal()); });
        PointCloud cloud;
        cloud.setBudget(5000);
        cloud.setPoints(
            {.positions = Array(positions), .box = Box{{}, {100, 100, 100}}, .noun = "galaxies"});
        QCOMPARE(cloud.drawnCount(), 5000);
        QCOMPARE(cloud.caption(), "25% of 20,000 galaxies");
        showView(cloud);
        for (const Theme& theme : {lightTheme(), darkTheme()}) {
            cloud.setPalette(theme.palette());
            QCOMPARE(colourAt(cloud, {3, 3}), theme.surface);
            QCOMPARE_GT(colourDistance(colourAt(cloud, cloud.camera().project({50, 50, 50})),
                                       theme.surface),
                        100);
        }
        cloud.setPoints({});
        QVERIFY(cloud.isEmpty());
    }

    void crowdingFindsAClump()
    {
        Random random(3);
        std::vector<Vec3f> points(8000, {0.5F, 0.5F, 0.5F});
        const auto uniform = [&] { return static_cast<float>(random.uniform()); };
        std::generate(points.begin() + 100, points.end(),
                      [&] { return Vec3f{uniform(), uniform(), uniform()}; });
        std::vector<float> densities = crowding(points, {});
        QCOMPARE_GT(densities[0], 12);
        std::ranges::sort(densities);
        QVERIFY(densities[4000] > 0.8 && densities[4000] < 1.6);
    }
};

const bool registered = registerTest<SceneTest>();

} // namespace
} // namespace trigon::test

#include "scene_test.moc"
