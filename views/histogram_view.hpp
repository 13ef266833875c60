#pragma once

#include "views/histogram.hpp"
#include "views/scene.hpp"

namespace trigon::views {

class Background;
class BinVolume;

enum class HistogramMode : std::uint8_t { Volume, Isosurface, Slice };

/// A 3D histogram with equally large bins, whatever their widths, and ticks that give physical
/// values. Masked and empty bins are left out, and so are zeros in a volume.
class HistogramView : public Scene {
    Q_OBJECT
public:
    explicit HistogramView(QWidget* parent = nullptr);
    ~HistogramView() override;

    /// Throws if the values do not fit the axes. `{}` empties the view.
    void setHistogram(Histogram histogram);
    [[nodiscard]] const Histogram& histogram() const { return histogram_; }
    void setMode(HistogramMode mode);
    [[nodiscard]] HistogramMode mode() const { return mode_; }
    /// From 0 to 1 along the colour bar (for a diverging one, outwards from zero): where the
    /// isosurface lies, and below which the volume clears. Where the isosurface would enclose most
    /// of the box, it encloses the rest.
    void setLevel(double level);
    [[nodiscard]] double level() const { return level_; }
    /// The three slices pass through it.
    void setSelection(std::optional<BinIndex> bin);
    /// The bin that is seen at a position in the widget.
    [[nodiscard]] std::optional<BinIndex> binAt(QPointF position) const;
    /// The room that a bin takes in the scene.
    [[nodiscard]] Box boxOf(BinIndex bin) const;

    [[nodiscard]] QString readoutAt(QPointF position) const override;
    [[nodiscard]] Table table() const override { return histogram_.table(); }
    [[nodiscard]] Model model() const override;

signals:
    void binPicked(trigon::views::BinIndex bin);

protected:
    void prepareRender(bool draft) override;
    void click(QPointF position) override;
    void recolour() override { rebuild(); }

private:
    void rebuild();
    void contour();
    void showSelection();
    [[nodiscard]] BinIndex sliceBin() const;

    Histogram histogram_;
    HistogramMode mode_ = HistogramMode::Volume;
    double level_ = 0.35;
    bool enclosesLow_ = false; ///< the isosurface goes round the bins below the level
    bool volumeStale_ = false;
    std::optional<BinIndex> selection_;
    std::unique_ptr<BinVolume> volume_;
    Background* contouring_;
};

} // namespace trigon::views
