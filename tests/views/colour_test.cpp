#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/colour_editor.hpp"
#include "views/detail/colour_histogram.hpp"
#include "views/heat_map.hpp"
#include "views/histogram_view.hpp"
#include "views/pictures.hpp"
#include "views/point_cloud.hpp"

#include <QDialog>
#include <QLabel>

#include <numeric>

namespace trigon::test {
namespace {

using namespace views;

/// One row of the values `first` to `first` + 99.
Cells ramp(double first)
{
    std::vector<double> values(100);
    std::iota(values.begin(), values.end(), first);
    return {Axis::linear(0, 100, 100), Axis(), Array(values), {}, "ζ"};
}

Range limitsOf(const View& view)
{
    return view.colourScale().scaling().range();
}

struct Editing {
    HeatMap map;
    QDialog* editor = nullptr;
    ColourHistogram* histogram = nullptr;

    Editing()
    {
        map.setCells(ramp(1));
        showView(map);
        editColoursOf(map);
        editor = map.findChild<QDialog*>();
        QVERIFY(QTest::qWaitForWindowExposed(editor));
        histogram = static_cast<ColourHistogram*>(findWidget(*editor, "Limits and opacity"));
    }
};

class ColourTest : public QObject {
    Q_OBJECT
private slots:
    void theEditorSetsMapScaleAndLimits()
    {
        Editing editing;
        const auto& [map, editor, histogram] = editing;
        click(*editor, "Percentiles");
        type(*editor, "Share that saturates", "5");
        QCOMPARE(limitsOf(map), (Range{6, 95}));
        choose(*editor, "Colour map", "Diverging about zero");
        QCOMPARE(limitsOf(map), (Range{-95, 95}));
        choose(*editor, "Colour map", "Inferno");
        click(*editor, "Logarithmic");
        type(*editor, "Lower limit", "1e-1");
        type(*editor, "Upper limit", "1000");
        QCOMPARE(map.colourScale().share(10), 0.5);

        for (const char* unfit : {"-1", "2000", "ten", "nan"}) {
            type(*editor, "Lower limit", unfit);
            QCOMPARE(limitsOf(map), (Range{0.1, 1000}));
            QVERIFY(std::ranges::any_of(editor->findChildren<QLabel*>(),
                                        [](auto* label) { return label->text().startsWith("⚠"); }));
        }
        QVERIFY(editor->isVisible());
        click(*editor, "Full range");
        QCOMPARE(limitsOf(map), (Range{1, 100}));
    }

    void handlesFollowTheMouseAndTheKeyboard()
    {
        Editing editing;
        auto& [map, editor, histogram] = editing;
        const std::vector<QPointF> start = histogram->handles();
        drag(*histogram, start[1], (start[0] + start[1]) / 2);
        QCOMPARE_LT(std::abs(limitsOf(map).max - 50.5), 0.5);
        drag(*histogram, start[0], start[1]);
        QCOMPARE_LT(limitsOf(map).min, limitsOf(map).max);

        click(*editor, "Full range");
        drag(*histogram, histogram->handles()[2], histogram->handles()[2] + QPointF(0, 500));
        const QColor half = blend(map.theme().surface, map.colourScale().colour(50), 0.5);
        QCOMPARE_LT(colourDistance(colourAt(map, map.frame().pixel({49.5, 0.5})), half), 4);

        QTest::keyClick(histogram, Qt::Key_Insert);
        QCOMPARE(map.colourStyle().opacity.size(), 3U);
        QTest::keyClick(histogram, Qt::Key_Up);
        QCOMPARE_LT(std::abs(map.colourScale().opacityOfShare(0.5) - 0.55), 0.01);
        QVERIFY(histogram->accessibleDescription().startsWith("Opacity 55%"));
        QTest::keyClick(histogram, Qt::Key_Delete);
        QCOMPARE(map.colourStyle().opacity.size(), 2U);
    }

    void clearValuesLeaveVolumesAndClouds()
    {
        const ColourStyle clear{.opacity = {{0, 0}, {1, 0}}};
        HistogramView volume;
        volume.setHistogram({.values = Array(std::vector{1.0})});
        PointCloud cloud;
        cloud.setPoints({.positions = Array(std::vector{0.5, 0.5, 0.5}), .box = Box()});
        for (Scene* scene : std::initializer_list<Scene*>{&volume, &cloud}) {
            showView(*scene);
            const QPointF centre = scene->camera().project({0.5, 0.5, 0.5});
            const QColor opaque = colourAt(*scene, centre);
            scene->setColourStyle(clear);
            QCOMPARE_GT(colourDistance(colourAt(*scene, centre), opaque), 40);
        }
    }

    void limitsHoldDuringPlayback()
    {
        HeatMap map;
        map.setCells(ramp(1));
        map.holdColourLimits(true);
        map.setCells(ramp(501));
        QCOMPARE(limitsOf(map), (Range{1, 100}));
        QVERIFY(!map.colourStyle().limits);
        map.holdColourLimits(false);
        QCOMPARE(limitsOf(map), (Range{501, 600}));
    }

    void comparedViewsShareStyleAndLimits()
    {
        HeatMap left;
        HeatMap right;
        linkColours(left, right);
        right.setCells(ramp(501));
        left.setCells(ramp(1));
        QCOMPARE(limitsOf(right), (Range{1, 100}));
        right.chooseColourStyle({ColourMap::Cividis, Scale::Log, 0.05});
        QCOMPARE(left.colourStyle(), right.colourStyle());
        QCOMPARE(limitsOf(right), (Range{6, 95}));
    }

    void aDisplaySurvivesTomlAndNonsense()
    {
        HeatMap map;
        map.setColourStyle(
            {ColourMap::Inferno, Scale::Symlog, 0.02, Range{-1, 3}, {{0, 0.5}, {1, 1}}});
        map.setZoom({0.25, 0.5, 0.5, 0.25});
        HeatMap copy;
        copy.restoreDisplay(parseToml(toToml(map.display())));
        QCOMPARE(copy.colourStyle(), map.colourStyle());
        QCOMPARE(copy.zoom(), map.zoom());
        copy.restoreDisplay(
            parseToml("zoom = [nan, 0, 1, 1]\nx_scale = 3\n"
                      "colours = { map = 'jet', clipped = 7, scale = [], opacity = 1 }"));
        QVERIFY(copy.display() == map.display());
    }
};

const bool registered = registerTest<ColourTest>();

} // namespace
} // namespace trigon::test

#include "colour_test.moc"
