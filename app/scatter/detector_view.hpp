#pragma once

#include "app/scatter/exposure.hpp"
#include "views/background.hpp"
#include "views/panel.hpp"

#include <array>

class QCheckBox;
class QComboBox;

namespace trigon::app::scatter {

/// The detector image with its landmarks and two cuts, and beside it a measured frame.
class DetectorView : public QObject {
    Q_OBJECT
public:
    /// The owner must put all the panels into a layout.
    explicit DetectorView(QObject* parent);

    [[nodiscard]] views::Panel& imagePanel() const { return *imagePanel_; }
    [[nodiscard]] views::Panel& cutPanel(int index) const { return *cuts_.at(index).panel; }

    /// Fits and resamples on another thread, and then draws. The colours are fitted to `scan`, a
    /// sample of all its frames, if there is one.
    void show(Shot shot, Measurement measurement, Array scan);
    /// The one that is drawn; null before the first.
    [[nodiscard]] const Shot* shot() const { return shown_ ? &shown_->shot : nullptr; }
    /// The fitted counts if there is a measurement, else the intensity.
    [[nodiscard]] const Array& simulated() const { return shown_->simulated(); }

signals:
    void drawn(const trigon::app::scatter::Exposure& exposure);
    void failed(const QString& reason);
    void pixelClicked(trigon::scattering::PixelPoint point);
    void patchDrawn(trigon::app::scatter::Measurement::Patch patch);

private:
    struct Cut {
        views::Chart* chart = nullptr;
        views::Panel* panel = nullptr;
        std::optional<views::Range>
            chosen; ///< until the user drags it, the band follows a landmark
    };

    struct Order {
        Shot shot;
        Measurement measurement;
        Array scan;
    };

    void rememberChoices();
    void connectMap(views::HeatMap& map);
    void project();
    void drawImages();
    void drawCuts();
    void stepBand(int axis, int step);
    [[nodiscard]] views::Band band(int index) const;
    [[nodiscard]] QString readout(QPoint cell) const;

    std::array<views::HeatMap*, 2> maps_; ///< the simulation; the measurement or the residual
    views::Panel* imagePanel_;
    std::array<Cut, 2> cuts_;
    QComboBox* axes_;
    QComboBox* second_;
    QCheckBox* landmarks_;

    std::optional<Order> newest_;
    views::Background preparing_;
    std::optional<Exposure> shown_;
    Array scan_;
    views::ColourStyle style_{views::ColourMap::Inferno, views::Scale::Log};
    views::ColourStyle residualStyle_{views::ColourMap::Diverging, views::Scale::Linear, 0.01};
};

} // namespace trigon::app::scatter
