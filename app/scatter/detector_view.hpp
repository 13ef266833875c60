#pragma once

#include "app/scatter/exposure.hpp"
#include "views/background.hpp"
#include "views/panel.hpp"

#include <array>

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

    /// Fits and resamples on another thread, and then draws. `brightest` fixes the top of the
    /// colour bar, as a movie needs it.
    void show(Shot shot, Measurement measurement, std::optional<double> brightest);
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
        std::optional<double> brightest;
    };

    void rememberChoices();
    void connectMap(views::HeatMap& map);
    void project();
    void drawImages();
    void drawCuts();
    [[nodiscard]] views::Band band(int index) const;
    [[nodiscard]] QString readout(QPoint cell) const;

    std::array<views::HeatMap*, 2> maps_; ///< the simulation; the measurement or the residual
    views::Panel* imagePanel_;
    std::array<Cut, 2> cuts_;
    QComboBox* axes_;
    QComboBox* second_;

    std::optional<Order> newest_;
    views::Background preparing_;
    std::optional<Exposure> shown_;
    std::optional<double> brightest_;
    views::Range automaticLimits_;
    views::ColourStyle style_{views::ColourMap::Inferno, views::Scale::Log};
};

} // namespace trigon::app::scatter
