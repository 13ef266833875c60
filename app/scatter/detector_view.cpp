#include "app/scatter/detector_view.hpp"

#include "views/number_text.hpp"
#include "views/remember.hpp"

#include <QCheckBox>
#include <QComboBox>

namespace trigon::app::scatter {
namespace {

using views::numberText;
using views::quantityText;

/// Minima are arbitrarily deep, and would otherwise take most of the colours.
constexpr double shownDecades = 7;
constexpr double movieDecades = 9;

QComboBox* choiceOf(const QString& name, const QStringList& items)
{
    auto* box = new QComboBox;
    box->addItems(items);
    box->setAccessibleName(name);
    box->setToolTip(name);
    return box;
}

} // namespace

DetectorView::DetectorView(QObject* parent)
    : QObject(parent), maps_{new views::HeatMap, new views::HeatMap},
      imagePanel_(new views::Panel("Detector",
                                   views::split(Qt::Horizontal, {{maps_[0], 1}, {maps_[1], 1}}))),
      axes_(choiceOf("Axes", {"Pixels", "Angles", "q in nm⁻¹", "q in Å⁻¹"})),
      second_(choiceOf("Beside the simulation", {"Measured", "Residual"})),
      landmarks_(new QCheckBox("Landmarks"))
{
    maps_[0]->setObjectName("Simulated frame");
    maps_[0]->setPlaceholder("The detector frame appears here.");
    maps_[1]->setObjectName("Measured frame");
    maps_[1]->hide();
    landmarks_->setChecked(true);
    landmarks_->setToolTip("Mark the horizon, the Yoneda lines and the two beams");
    imagePanel_->addControl(landmarks_);
    imagePanel_->addControl(second_);
    imagePanel_->addControl(axes_);
    second_->hide();
    for (const int index : {0, 1}) {
        connectMap(*maps_.at(index));
        Cut& cut = cuts_.at(index);
        cut.chart = new views::Chart;
        cut.chart->setObjectName(index == 0 ? "Horizontal cut curve" : "Vertical cut curve");
        cut.chart->setPlaceholder("The mean across a band of the frame.");
        cut.panel = new views::Panel(index == 0 ? "Horizontal cut" : "Vertical cut", cut.chart);
    }
    axes_->setCurrentIndex(static_cast<int>(Axes::PerNanometre));
    connect(axes_, &QComboBox::currentIndexChanged, this, [this] {
        cuts_[0].chosen = cuts_[1].chosen = std::nullopt;
        project();
    });
    connect(second_, &QComboBox::currentIndexChanged, this, &DetectorView::drawImages);
    connect(landmarks_, &QCheckBox::toggled, this, &DetectorView::drawCuts);
    connect(&preparing_, &views::Background::failed, this, &DetectorView::failed);
    rememberChoices();
}

void DetectorView::rememberChoices()
{
    views::remember(*axes_, "detector_axes");
    views::remember(*landmarks_, "landmarks");
    views::remember(*second_, "second_frame");
    views::remember(
        *this, "detector_colours", [this] { return toValue(style_); },
        [this](const Value& style) {
            style_ = views::colourStyleFrom(style, style_);
            drawImages();
        });
    for (const int index : {0, 1}) {
        views::forgetColours(*maps_.at(index));
        Cut& cut = cuts_.at(index);
        views::remember(
            *this, index == 0 ? "horizontal_band" : "vertical_band",
            [&cut] { return toValue(cut.chosen); },
            [this, &cut](const Value& range) {
                cut.chosen = views::rangeOf(range);
                drawCuts();
            });
    }
}

void DetectorView::connectMap(views::HeatMap& map)
{
    map.setEqualAspect(true);
    map.setReadout([this](QPoint cell) { return readout(cell); });
    connect(&map, &views::Plot::zoomChanged, this, [this](QRectF zoom) {
        maps_[0]->setZoom(zoom);
        maps_[1]->setZoom(zoom);
    });
    connect(&map, &views::Plot::bandMoved, this, [this](int index, views::Range range) {
        cuts_.at(index).chosen = range;
        drawCuts();
    });
    connect(&map, &views::View::stepped, this, &DetectorView::stepBand);
    connect(&map, &views::HeatMap::colourStyleChosen, this,
            [this, &map](const views::ColourStyle& style) {
                (&map == maps_[1] && second_->currentIndex() == 1 ? residualStyle_ : style_) =
                    style;
                drawImages();
            });
    connect(&map, &views::Plot::clicked, this, [this](QPointF point) {
        if (const auto at = shown_ ? shown_->projection.pixelPoint(point) : std::nullopt) {
            emit pixelClicked(*at);
        }
    });
    connect(&map, &views::Plot::rectangleDrawn, this, [this](views::Range x, views::Range y) {
        const auto a = shown_ ? shown_->projection.pixelPoint({x.min, y.min}) : std::nullopt;
        const auto b = shown_ ? shown_->projection.pixelPoint({x.max, y.max}) : std::nullopt;
        if (a && b) {
            emit patchDrawn({{std::min(a->row, b->row), std::min(a->column, b->column)},
                             {std::max(a->row, b->row), std::max(a->column, b->column)}});
        }
    });
}

void DetectorView::show(Shot shot, Measurement measurement, Array scan)
{
    newest_ = {std::move(shot), std::move(measurement), std::move(scan)};
    project();
}

void DetectorView::project()
{
    if (!newest_) {
        return;
    }
    preparing_.run(
        [order = *newest_, axes = static_cast<Axes>(axes_->currentIndex())] {
            return Exposure(order.shot, order.measurement, axes);
        },
        [this, scan = newest_->scan](Exposure exposure) {
            shown_ = std::move(exposure);
            scan_ = scan;
            const scattering::Beam& beam = shown_->shot.beam;
            imagePanel_->setTitle("Detector", QString("αi %1, %2")
                                                  .arg(quantityText(beam.alphaI, "deg"),
                                                       quantityText(beam.wavelength, "nm")));
            maps_[1]->setVisible(shown_->comparison.has_value());
            second_->setVisible(shown_->comparison.has_value());
            drawImages();
            emit drawn(*shown_);
        });
}

void DetectorView::drawImages()
{
    if (!shown_) {
        return;
    }
    views::Cells simulated = shown_->simulatedCells;
    simulated.colourBasis = shown_->comparison ? Array() : scan_;
    style_.decades = simulated.colourBasis.size() > 0 ? movieDecades : shownDecades;
    maps_[0]->setColourStyle(style_);
    maps_[0]->setCells(std::move(simulated));
    if (shown_->comparison) {
        const bool residual = second_->currentIndex() == 1;
        views::Cells beside = residual ? shown_->residualCells : shown_->measuredCells;
        beside.colourBasis = residual ? Array() : maps_[0]->colourValues();
        maps_[1]->setColourStyle(residual ? residualStyle_ : style_);
        maps_[1]->setCells(std::move(beside));
    }
    drawCuts();
}

/// The horizontal band starts on the lowest Yoneda line, the vertical one beside the beam.
views::Band DetectorView::band(int index) const
{
    const views::Cells& cells = maps_[0]->cells();
    double alpha = shown_->shot.criticalAngles.empty() ? shown_->shot.beam.alphaI : 90;
    for (const auto& [name, angle] : shown_->shot.criticalAngles) {
        alpha = std::min(alpha, angle);
    }
    const QPointF landmark = shown_->projection.point(rayAt(alpha, 0));
    const Axis& across = index == 0 ? cells.y : cells.x;
    const double span = across.max() - across.min();
    const double wanted = index == 0 ? landmark.y() : landmark.x() + span / 12;
    const double centre = across.find(wanted) ? wanted : across.min() + span / 2;
    return {index == 0 ? Qt::Horizontal : Qt::Vertical,
            cuts_.at(index).chosen.value_or(views::Range{centre - span / 200, centre + span / 200}),
            {},
            index == 0 ? 0 : 2,
            true};
}

/// Left and Right move the vertical band, Up and Down the horizontal one.
void DetectorView::stepBand(int axis, int step)
{
    if (!shown_ || axis > 1) {
        return;
    }
    const views::PlotFrame frame = maps_[0]->frame();
    const views::PlotRuler& ruler = axis == 0 ? frame.x : frame.y;
    const views::Range range = band(1 - axis).range;
    const double middle = (range.min + range.max) / 2;
    const double moved = ruler.value(ruler.pixel(middle) + (axis == 0 ? 2 : -2) * step);
    if (ruler.scaling.range().contains(moved)) {
        cuts_.at(1 - axis).chosen = {range.min + moved - middle, range.max + moved - middle};
        drawCuts();
    }
}

void DetectorView::drawCuts()
{
    if (!shown_) {
        return;
    }
    const views::Cells& cells = maps_[0]->cells();
    const std::array axes{shown_->projection.xAxis(), shown_->projection.yAxis()};
    views::Overlays overlays =
        landmarks_->isChecked() ? shown_->projection.landmarks(shown_->shot) : views::Overlays();
    for (const int index : {0, 1}) {
        const views::Band& shown = overlays.bands.emplace_back(band(index));
        std::vector<views::Curve> curves{cutThrough(cells, shown)};
        curves[0].name = "simulated";
        curves[0].colour = shown.colour;
        if (shown_->comparison) {
            curves.insert(curves.begin(), cutThrough(shown_->measuredCells, shown));
            curves[0].name = "measured";
            curves[0].colour = 1;
            curves[0].style = views::CurveStyle::Markers;
        }
        const Cut& cut = cuts_.at(index);
        const views::PlotAxis& across = axes.at(1 - index);
        cut.chart->setAxes(axes.at(index), {shown_->comparison ? "counts" : "intensity", cells.unit,
                                            views::Scale::Log});
        cut.chart->setCurves(std::move(curves));
        cut.panel->setTitle(
            cut.panel->title(),
            across.name + ' ' +
                quantityText((shown.range.min + shown.range.max) / 2, across.unit, 3));
    }
    for (views::HeatMap* map : maps_) {
        map->setAxes(axes[0], axes[1]);
        map->setOverlays(overlays);
        overlays.traces.clear(); // they would hide the measured Yoneda lines
    }
}

QString DetectorView::readout(QPoint cell) const
{
    const std::int64_t pixel = shown_->projection.pixelOf(cell);
    if (pixel < 0) {
        return "beyond the detector";
    }
    const auto [row, column] = std::div(pixel, std::int64_t{shown_->shot.detector.columns()});
    const Vec3d ray = shown_->shot.detector.direction(
        {static_cast<double>(row) + 0.5, static_cast<double>(column) + 0.5});
    const Vec3d q = shown_->shot.beam.wavenumber() * (ray - shown_->shot.directBeam());
    QStringList lines{shown_->shot.gaps.at(pixel) != 0
                          ? QString("module gap")
                          : "intensity " + quantityText(shown_->shot.intensity.at(pixel), "sr⁻¹")};
    if (shown_->comparison) {
        lines << QString("%1 counts measured, %2 simulated%3")
                     .arg(numberText(shown_->comparison->measured.at(pixel)),
                          numberText(shown_->comparison->model.at(pixel)),
                          shown_->comparison->mask.at(pixel) != 0 ? " (masked)" : "");
    }
    lines
        << QString("row %1, column %2").arg(row).arg(column)
        << QString("αf %1, φf %2")
               .arg(quantityText(alphaOf(ray), "deg"), quantityText(phiOf(ray), "deg"))
        << QString("q (%1, %2, %3) nm⁻¹").arg(numberText(q.x, 3), numberText(q.y), numberText(q.z));
    return lines.join('\n');
}

} // namespace trigon::app::scatter
