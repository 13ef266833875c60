#include "app/scatter/measurement_bar.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "io/image_file.hpp"
#include "views/number_text.hpp"

#include <QFileDialog>
#include <QMenu>
#include <QThread>

namespace trigon::app::scatter {
namespace {

constexpr const char* imageFilter =
    "Detector images (*.tif *.tiff *.edf *.edf.gz *.cbf *.nxs *.h5 *.hdf5);;All files (*)";
constexpr const char* invitation = "Drop a measured frame here to compare it.";

} // namespace

MeasurementBar::MeasurementBar() : status_(messageLabel("muted"))
{
    QToolButton* measured = menuButton("Measurement");
    fillMenu(*measured->menu());
    QToolButton* save = flatButton("Save frame…");
    connect(save, &QToolButton::clicked, this, [this] {
        QString filter;
        const QString name = QFileDialog::getSaveFileName(
            this, "Save the simulated frame", {}, "TIFF (*.tif *.tiff);;EDF (*.edf)", &filter);
        if (!name.isEmpty()) {
            const char* ending = filter.startsWith("EDF") ? ".edf" : ".tif";
            emit saveChosen(toPath(QFileInfo(name).suffix().isEmpty() ? name + ending : name));
        }
    });
    QHBoxLayout* row = rowLayout(this, 8);
    row->setContentsMargins(4, 2, 4, 2);
    row->addWidget(measured);
    row->addWidget(status_, 1);
    row->addWidget(save);
    say(invitation);
}

void MeasurementBar::fillMenu(QMenu& menu)
{
    const auto addOpen = [&](const QString& title, const char* filter, auto use) {
        menu.addAction(title + "…", this, [=, this] {
            if (const QString name = QFileDialog::getOpenFileName(this, title, {}, filter);
                !name.isEmpty()) {
                use(toPath(name));
            }
        });
    };
    addOpen("Load frame", imageFilter, [this](const auto& file) { load(file, false); });
    addOpen("Load mask", imageFilter, [this](const auto& file) { load(file, true); });
    addOpen("Load pyFAI geometry", "pyFAI (*.poni)",
            [this](const auto& file) { emit poniChosen(file); });
    menu.addSeparator();
    const auto addFlip = [&](const QString& title, bool* flag) {
        QAction* action = menu.addAction(title);
        action->setCheckable(true);
        connect(action, &QAction::toggled, this, [this, flag](bool on) {
            *flag = on;
            emit changed();
        });
    };
    addFlip("Stored bottom-up", &measurement_.flipRows);
    addFlip("Stored right to left", &measurement_.flipColumns);
    marking_ = menu.addAction("Set αi from two spots", this, [this](bool on) {
        directSpot_.reset();
        if (on) {
            say("Click the direct beam.", "warning");
        } else {
            emit changed();
        }
    });
    marking_->setCheckable(true);
    menu.addSeparator();
    menu.addAction("Remove masks and beamstop", this, [this] {
        measurement_.mask = {};
        measurement_.beamstop.clear();
        emit changed();
    });
    menu.addAction("Remove frame", this, [this] {
        measurement_.counts = {};
        emit changed();
    });
}

void MeasurementBar::load(const std::filesystem::path& file, bool asMask)
{
    const auto outcome = std::make_shared<std::pair<Array, QString>>();
    QThread* reader = QThread::create([file, outcome] {
        try {
            outcome->first = io::readImage(file);
        } catch (const std::exception& error) {
            outcome->second = error.what();
        }
    });
    connect(reader, &QThread::finished, this, [=, this] {
        if (outcome->second.isEmpty()) {
            take(file, asMask, outcome->first);
        } else {
            emit failed(outcome->second);
        }
    });
    connect(reader, &QThread::finished, reader, &QObject::deleteLater);
    reader->start();
}

void MeasurementBar::take(const std::filesystem::path& file, bool asMask, const Array& image)
{
    (asMask ? measurement_.mask : measurement_.counts) = image;
    if (!asMask) {
        name_ = qString(file.filename().string());
        emit frameLoaded(static_cast<int>(image.shape()[0]), static_cast<int>(image.shape()[1]));
    }
    emit changed();
}

void MeasurementBar::addBeamstop(const Measurement::Patch& patch)
{
    if (measurement_.counts.size() > 0) {
        measurement_.beamstop.push_back(patch);
        emit changed();
    }
}

void MeasurementBar::mark(scattering::PixelPoint point)
{
    if (!marking_->isChecked()) {
        return;
    }
    if (!directSpot_) {
        directSpot_ = point;
        say("Now click the specular spot.", "warning");
        return;
    }
    marking_->setChecked(false);
    emit spotsMarked(*std::exchange(directSpot_, std::nullopt), point);
    emit changed();
}

std::optional<Comparison> MeasurementBar::compareWith(const Shot& shot)
{
    std::optional<Comparison> comparison;
    QString text = invitation;
    try {
        if (measurement_.counts.size() > 0) {
            comparison = compare(shot, measurement_);
            text = QString("%1: %2 photons, background %3, χ²/n %4. Shift-drag masks a beamstop.")
                       .arg(name_, views::numberText(comparison->photons, 3),
                            views::numberText(comparison->background, 3),
                            views::numberText(comparison->reducedChiSquare, 3));
        }
    } catch (const InputError& error) {
        say(error.what(), "error");
        return std::nullopt;
    }
    if (!marking_->isChecked()) {
        say(text);
    }
    return comparison;
}

void MeasurementBar::say(const QString& text, const char* look)
{
    setLook(*status_, look);
    setMessage(*status_, text);
}

} // namespace trigon::app::scatter
