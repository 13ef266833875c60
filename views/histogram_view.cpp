#include "views/histogram_view.hpp"

#include "core/error.hpp"
#include "views/background.hpp"
#include "views/detail/bin_volume.hpp"
#include "views/model.hpp"
#include "views/number_text.hpp"

namespace trigon::views {
namespace {

struct Contours {
    Surface above;
    Surface below;
    bool low = false; ///< `below` stands in for `above`
};

} // namespace

HistogramView::HistogramView(QWidget* parent)
    : Scene(parent), volume_(std::make_unique<BinVolume>(renderer())),
      contouring_(new Background(this))
{
    connect(this, &View::themeChanged, this, &HistogramView::rebuild);
}

HistogramView::~HistogramView()
{
    awaitRender();
}

void HistogramView::setHistogram(Histogram histogram)
{
    for (const std::size_t size : {histogram.values.size(), histogram.mask.size()}) {
        if (size != 0 && size != histogram.binCount()) {
            throw Error("The values of a histogram do not fit its axes.");
        }
    }
    histogram_ = std::move(histogram);
    rebuild();
}

void HistogramView::setMode(HistogramMode mode)
{
    mode_ = mode;
    rebuild();
}

void HistogramView::setLevel(double level)
{
    level_ = std::clamp(level, 0.001, 0.999);
    rebuild();
}

void HistogramView::setSelection(std::optional<BinIndex> bin)
{
    if (std::exchange(selection_, bin) != bin) {
        showSelection();
    }
}

BinIndex HistogramView::sliceBin() const
{
    const BinIndex shape = histogram_.shape();
    const bool selected = selection_ && histogram_.contains(*selection_);
    return selected ? *selection_ : BinIndex{shape[0] / 2, shape[1] / 2, shape[2] / 2};
}

void HistogramView::rebuild()
{
    if (histogram_.values.size() == 0) {
        setAxes(std::nullopt);
        contour();
        return;
    }
    const Array& basis = histogram_.colourBasis;
    fitColours(basis.size() > 0 ? basis : histogram_.values);
    const BinSpace space{histogram_, colourScale()};
    setAxes(space.axes());
    setColourBar(colourScale(), histogram_.name);

    volumeStale_ = true;
    contour();
    showSelection();
}

void HistogramView::contour()
{
    if (mode_ != HistogramMode::Isosurface || isEmpty()) {
        contouring_->cancel();
        removePart("above");
        removePart("below");
        setCaption({});
        return;
    }
    const bool twoSided = colourScale().diverging();
    const double share = twoSided ? (1 + level_) / 2 : level_;
    const QString level = numberText(colourScale().scaling().value(share), 3);
    contouring_->run(
        [histogram = histogram_, colours = colourScale(), twoSided, share] {
            const BinSpace space{histogram, colours};
            const bool low = !twoSided && space.partAbove(share) > 0.6;
            return Contours{
                low ? Surface() : space.isosurface(share, false),
                low || twoSided ? space.isosurface(low ? share : 1 - share, true) : Surface(), low};
        },
        [this, twoSided, level](Contours contours) {
            enclosesLow_ = contours.low;
            setPart("above", std::move(contours.above));
            setPart("below", std::move(contours.below));
            setCaption((twoSided ? '|' + histogram_.name + '|' : histogram_.name) +
                       (enclosesLow_ ? " ≤ " : " ≥ ") + level);
        });
}

void HistogramView::showSelection()
{
    if (isEmpty()) {
        return;
    }
    if (mode_ == HistogramMode::Slice) {
        const QRgb blank = blend(theme().surface, theme().mutedText, 0.3).rgb();
        setPart("slices", BinSpace{histogram_, colourScale()}.slices(sliceBin(), blank));
    } else {
        removePart("slices");
    }
    Outlines outline{{}, theme().selection, 1.5, 0.12};
    if (selection_ && histogram_.contains(*selection_)) {
        outline.polygons = facesOf(boxOf(*selection_));
    }
    setPart("selection", outline);
}

Box HistogramView::boxOf(BinIndex bin) const
{
    return BinSpace{histogram_, colourScale()}.boxOf(bin);
}

std::optional<BinIndex> HistogramView::binAt(QPointF position) const
{
    if (isEmpty()) {
        return std::nullopt;
    }
    const BinSpace space{histogram_, colourScale()};
    const Ray ray = camera().rayThrough(position);
    if (mode_ == HistogramMode::Slice) {
        return space.pickOnSlices(ray, sliceBin());
    }
    return mode_ == HistogramMode::Volume ? space.pickInVolume(ray, level_)
                                          : space.pickOnIsosurface(ray, level_, enclosesLow_);
}

QString HistogramView::readoutAt(QPointF position) const
{
    const std::optional<BinIndex> bin = binAt(position);
    return bin ? histogram_.describe(*bin) : QString();
}

void HistogramView::click(QPointF position)
{
    if (const std::optional<BinIndex> bin = binAt(position)) {
        emit binPicked(*bin);
    }
}

void HistogramView::prepareRender(bool draft)
{
    if (mode_ != HistogramMode::Volume) {
        volume_->hide();
    } else if (std::exchange(volumeStale_, false)) {
        volume_->show({histogram_, colourScale()}, level_);
    }
    volume_->setDraft(draft);
}

Model HistogramView::model() const
{
    return {.bins = histogram_};
}

} // namespace trigon::views
