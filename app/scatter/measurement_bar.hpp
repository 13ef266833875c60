#pragma once

#include "app/scatter/comparison.hpp"
#include "views/background.hpp"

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
    [[nodiscard]] const Measurement& measurement() const { return measurement_; }
    /// Says how well the frame was fitted, or why it was not.
    void report(const std::optional<Comparison>& comparison, const QString& fault);

signals:
    void changed();
    void frameLoaded(int rows, int columns);
    void failed(const QString& reason);
    void poniChosen(const std::filesystem::path& file);
    void saveChosen(const std::filesystem::path& file);
    void spotsMarked(trigon::scattering::PixelPoint direct,
                     trigon::scattering::PixelPoint specular);

private:
    /// The frame or its mask.
    struct Source {
        std::filesystem::path file;
        views::Background reading;
    };

    void fillMenu(QMenu& menu);
    void rememberChoices();
    /// An empty name removes the image. Only a frame that the user has just chosen is announced.
    void read(const std::filesystem::path& file, bool asMask, bool announce);
    void say(const QString& text, const char* look = "muted");

    Measurement measurement_;
    Source frame_;
    Source mask_;
    QLabel* status_;
    QAction* marking_ = nullptr;
    std::optional<scattering::PixelPoint> directSpot_;
};

} // namespace trigon::app::scatter
