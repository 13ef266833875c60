#pragma once

#include "app/scatter/comparison.hpp"

#include <QWidget>

#include <filesystem>

class QAction;
class QLabel;
class QMenu;

namespace trigon::app::scatter {

/// Loads a measured frame and its mask, orients them, and reports the fit.
class MeasurementBar : public QWidget {
    Q_OBJECT
public:
    MeasurementBar();

    /// Reads the file on another thread.
    void load(const std::filesystem::path& file, bool asMask);
    void addBeamstop(const Measurement::Patch& patch);
    /// A click on the frame. It counts only while the user is marking the two spots.
    void mark(scattering::PixelPoint point);
    /// Nothing without a measured frame, or if it does not suit the shot. The bar says which.
    std::optional<Comparison> compareWith(const Shot& shot);

signals:
    void changed();
    void frameLoaded(int rows, int columns);
    void failed(const QString& reason);
    void poniChosen(const std::filesystem::path& file);
    void saveChosen(const std::filesystem::path& file);
    void spotsMarked(trigon::scattering::PixelPoint direct,
                     trigon::scattering::PixelPoint specular);

private:
    void fillMenu(QMenu& menu);
    void take(const std::filesystem::path& file, bool asMask, const Array& image);
    void say(const QString& text, const char* look = "muted");

    Measurement measurement_;
    QString name_;
    QLabel* status_;
    QAction* marking_ = nullptr;
    std::optional<scattering::PixelPoint> directSpot_;
};

} // namespace trigon::app::scatter
