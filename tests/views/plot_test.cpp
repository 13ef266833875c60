#include "core/error.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/panel.hpp"
#include "views/pictures.hpp"
#include "views/triangle_view.hpp"

#include <QPaintEngine>
#include <QSignalSpy>

#include <cmath>
#include <set>

namespace trigon::test {
namespace {

using namespace views;

/// Columns 1 to 2, 2 to 4 and 4 to 10; the upper row is zero, empty and masked.
void fill(HeatMap& map)
{
    map.setAxes({"r", "Mpc/h"}, {"θ", "deg"});
    map.setCells({Axis({1, 2, 4, 10}), Axis({0, 90, 180}),
                  Array(std::vector<double>{1, 2, 3, 0, NAN, 2}),
                  Array(std::vector<std::uint8_t>{0, 0, 0, 0, 0, 1}), "ζ"});
    showView(map);
}

/// Notes the texts that are painted on it.
class Transcript : public QImage {
public:
    explicit Transcript(View& view, QSize size) : QImage(size, Format_RGB32)
    {
        QPainter painter(this);
        view.paintSheet(painter, {.size = size, .vector = true});
    }

    [[nodiscard]] QPaintEngine* paintEngine() const override { return &engine_; }
    [[nodiscard]] bool has(const QString& text) const { return engine_.texts.contains(text); }

private:
    struct Engine : QPaintEngine {
        Engine() : QPaintEngine(AllFeatures) {}
        bool begin(QPaintDevice* /*device*/) override { return true; }
        bool end() override { return true; }
        void updateState(const QPaintEngineState& /*state*/) override {}
        void drawPath(const QPainterPath& /*path*/) override {}
        using QPaintEngine::drawPolygon;
        void drawPolygon(const QPointF* /*points*/, int /*count*/,
                         PolygonDrawMode /*mode*/) override
        {
        }
        void drawPixmap(const QRectF& /*to*/, const QPixmap& /*pixmap*/,
                        const QRectF& /*from*/) override
        {
        }
        void drawTextItem(const QPointF& /*at*/, const QTextItem& item) override
        {
            texts << item.text();
        }
        [[nodiscard]] Type type() const override { return User; }

        QStringList texts;
    };

    mutable Engine engine_;
};

class PlotTest : public QObject {
    Q_OBJECT
private slots:
    void cellsLieAtTheirEdges()
    {
        HeatMap map;
        fill(map);
        for (const auto& [r, value] : {std::pair{1.9, 1}, {2.1, 2}, {3.9, 2}, {4.1, 3}}) {
            QCOMPARE(colourAt(map, map.frame().pixel({r, 45})),
                     QColor(map.colourScale().colour(value)));
        }
        const QPointF middle = map.frame().pixel({3, 45});
        QCOMPARE(map.readoutAt(middle), "ζ = 2\nr: 2 to 4 Mpc/h\nθ: 0 to 90°");
        const QSignalSpy picks(&map, &HeatMap::cellPicked);
        QTest::mouseClick(&map, Qt::LeftButton, {}, middle.toPoint());
        QCOMPARE(picks.value(0).value(0).toPoint(), QPoint(1, 0));
        QVERIFY_THROWS_EXCEPTION(Error,
                                 map.setCells({Axis(), Axis(), Array(std::vector{1.0, 2.0})}));
    }

    void zeroEmptyAndMaskedCellsDiffer()
    {
        HeatMap map;
        fill(map);
        const QImage picture = map.grab().toImage();
        std::set<std::set<QRgb>> looks;
        for (const QPointF point : {QPointF(1.5, 45), {1.5, 135}, {3, 135}, {7, 135}}) {
            const QPoint corner = (map.frame().pixel(point) * map.devicePixelRatioF()).toPoint();
            std::set<QRgb> colours;
            for (int pixel = 0; pixel < 64; ++pixel) {
                colours.insert(picture.pixel(corner + QPoint(pixel % 8, pixel / 8)));
            }
            looks.insert(colours);
        }
        QCOMPARE(looks.size(), 4);
    }

    void oneHotPixelSurvivesShrinking()
    {
        std::vector<float> counts(1043 * 981, 1);
        counts[500 * 981 + 333] = 1e6;
        HeatMap map;
        map.setColourStyle({.scale = Scale::Log});
        map.setCells({Axis::linear(0, 981, 981), Axis::linear(0, 1043, 1043), Array(counts)});
        showView(map);
        const QImage picture = map.grab().toImage();
        const QPoint spot = (map.frame().pixel({333.5, 500.5}) * map.devicePixelRatioF()).toPoint();
        int greenest = 0;
        for (int pixel = 0; pixel < 9; ++pixel) {
            greenest = std::max(greenest,
                                qGreen(picture.pixel(spot + QPoint(pixel % 3 - 1, pixel / 3 - 1))));
        }
        QCOMPARE_GT(greenest, 190);
    }

    void bandsMoveAndResize()
    {
        HeatMap map;
        fill(map);
        map.setOverlays({.bands = {{.range = {40, 80}, .draggable = true}}});
        const QSignalSpy moves(&map, &Plot::bandMoved);
        const auto isAt = [&](double min, double max) {
            const Range range = map.overlays().bands[0].range;
            return std::abs(range.min - min) < 1.5 && std::abs(range.max - max) < 1.5;
        };
        drag(map, map.frame().pixel({5, 60}), map.frame().pixel({5, 100}));
        QVERIFY(isAt(80, 120));
        drag(map, map.frame().pixel({5, 120}), map.frame().pixel({5, 160}));
        QVERIFY(isAt(80, 160));
        QVERIFY(!moves.empty());
    }

    void zoomsAndResets()
    {
        HeatMap map;
        fill(map);
        QTest::keyClick(&map, Qt::Key_Plus);
        QCOMPARE(map.frame().y.scaling.range().span(), 150.0);
        QTest::keyClick(&map, Qt::Key_Home);
        QCOMPARE(map.frame().y.scaling.range().span(), 180.0);
    }

    void chartReadsAndPicksPoints()
    {
        Chart chart;
        QVERIFY(chart.isEmpty());
        chart.setAxes({"r", "Mpc/h", Scale::Log}, {"ξ", {}, Scale::Log});
        chart.setCurves({{"a", {1, 10, 100}, {50, 2, -1}, {5, 0.25, 1}, CurveStyle::Markers},
                         {"b", {1, 10}, {5, NAN}}});
        showView(chart);
        const QPointF point = chart.frame().pixel({10, 2});
        QCOMPARE(colourAt(chart, point), lightTheme().seriesColour(0));
        QCOMPARE(chart.readoutAt(point), "a\nξ = 2.00 ± 0.25\nr = 10 Mpc/h");
        const QSignalSpy picks(&chart, &Chart::pointPicked);
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.frame().pixel({1, 5}).toPoint());
        QCOMPARE(picks.value(0), (QVariantList{1, 0}));

        chart.setPalette(darkTheme().palette());
        QCOMPARE(colourAt(chart, {2, 200}), darkTheme().surface);
    }

    void barsStandOnZero()
    {
        Chart chart;
        chart.setCurves(
            {{.x = {0.5, 1.5}, .y = {8, 9}, .style = CurveStyle::Bars, .edges = {0, 1, 2}}});
        showView(chart);
        QCOMPARE(chart.frame().y.scaling.range().min, 0.0);
        QVERIFY(colourAt(chart, chart.frame().pixel({0.73, 3.3})) != lightTheme().surface);
        QCOMPARE(colourAt(chart, chart.frame().pixel({0.73, 8.6})), lightTheme().surface);
    }

    void closeGuidesShareALabel()
    {
        Chart chart;
        chart.setCurves({{.x = {0, 100}, .y = {0, 1}}});
        chart.setOverlays({.guides = {{Qt::Vertical, 20, "s"},
                                      {Qt::Vertical, 61, "qs"},
                                      {Qt::Vertical, 60, "c"}}});
        const Transcript figure(chart, {400, 300});
        QVERIFY(figure.has("s"));
        QVERIFY(figure.has("c, qs"));
        QVERIFY(!figure.has("qs"));
    }

    void aLowChartKeepsItsWholeYTitle()
    {
        Chart chart;
        chart.setAxes({"x"}, {"intensity", "1/sr"});
        chart.setCurves({{.x = {0, 1}, .y = {0, 1}}});
        QVERIFY(Transcript(chart, chart.minimumSizeHint()).has("intensity (1/sr)"));
    }

    void aLongDetailGetsALineOfItsOwn()
    {
        auto* chart = new Chart;
        Panel panel("Q(θ)", chart);
        showView(panel);
        QCoreApplication::processEvents();
        const int usual = chart->y();
        panel.setTitle("Q(θ)", QString("s: 10 to 12 Mpc/h, ").repeated(4));
        QTRY_COMPARE_GT(chart->y(), usual);
        panel.resize(900, 360);
        QTRY_COMPARE(chart->y(), usual);
    }

    void triangleIsToScale()
    {
        TriangleView view;
        view.setFigure(TriangleFigure{{3, 4, 5}, {"s", "qs", "c"}, "θ", "Mpc/h", {{3, 4.4, 7.4}}});
        showView(view);
        const QPolygonF corners = view.corners();
        const double base = QLineF(corners[0], corners[1]).length();
        QCOMPARE(QLineF(corners[0], corners[2]).length() / base, 4.0 / 3);
        QCOMPARE(QLineF(corners[1], corners[2]).length() / base, 5.0 / 3);
        QVERIFY(QRectF(view.rect()).contains(corners.boundingRect()));
        QCOMPARE(colourAt(view, corners[2]), lightTheme().selection);
    }
};

const bool registered = registerTest<PlotTest>();

} // namespace
} // namespace trigon::test

#include "plot_test.moc"
