#include "app/scatter/measurement_bar.hpp"

#include "app/file_chooser.hpp"
#include "app/session/moved_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "io/image_file.hpp"
#include "views/number_text.hpp"
#include "views/remember.hpp"

#include <QMenu>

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
        chooseFileToSave(*this,
                         {"Save the Simulated Frame", "TIFF (*.tif *.tiff);;EDF (*.edf)", "frame"},
                         [this](const std::filesystem::path& file) { emit saveChosen(file); });
    });
    QHBoxLayout* row = rowLayout(this, 8);
    row->setContentsMargins(4, 2, 4, 2);
    row->addWidget(measured);
    row->addWidget(status_, 1);
    row->addWidget(save);
    say(invitation);
    rememberChoices();
}

void MeasurementBar::rememberChoices()
{
    for (Source* source : {&frame_, &mask_}) {
        connect(&source->reading, &views::Background::failed, this,
                [this, source](const QString& reason) {
                    read({}, source == &mask_, false);
                    emit failed(reason);
                });
        views::remember(
            *this, source == &mask_ ? "mask" : "measurement",
            [source] {
                return source->file.empty() ? Value()
                                            : Value::Table{{"file", source->file.string()}};
            },
            [this, source](const Value& value) {
                const std::filesystem::path file = value["file"].textOr("");
                read(isMissing(file) ? "" : file, source == &mask_, false);
            });
    }
    views::remember(
        *this, "beamstop",
        [this] {
            Value patches;
            for (const auto& [first, last] : measurement_.beamstop) {
                patches.append(Value::List{first.row, first.column, last.row, last.column});
            }
            return patches;
        },
        [this](const Value& patches) {
            measurement_.beamstop.clear();
            for (const Value& patch : patches.list()) {
                const std::vector<double> at = views::numbersOf(patch, 4);
                measurement_.beamstop.push_back(
                    {{at[0], at[1]}, {std::max(at[0], at[2]), std::max(at[1], at[3])}});
            }
            emit changed();
        });
}

void MeasurementBar::fillMenu(QMenu& menu)
{
    const auto addOpen = [&](const QString& title, const char* filter, auto use) {
        menu.addAction(title + "…", this,
                       [=, this] { chooseFileToOpen(*this, {title, filter}, use); });
    };
    addOpen("Load frame", imageFilter, [this](const auto& file) { load(file, false); });
    addOpen("Load mask", imageFilter, [this](const auto& file) { load(file, true); });
    addOpen("Load pyFAI geometry", "pyFAI (*.poni)",
            [this](const auto& file) { emit poniChosen(file); });
    menu.addSeparator();
    const auto addFlip = [&](const QString& title, const char* setting, bool* flag) {
        QAction* action = menu.addAction(title);
        action->setCheckable(true);
        views::remember(*action, setting);
        connect(action, &QAction::toggled, this, [this, flag](bool on) {
            *flag = on;
            emit changed();
        });
    };
    addFlip("Stored bottom-up", "row_order_flipped", &measurement_.flipRows);
    addFlip("Stored right to left", "column_order_flipped", &measurement_.flipColumns);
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
        measurement_.beamstop.clear();
        read({}, true, false);
    });
    menu.addAction("Remove frame", this, [this] { read({}, false, false); });
}

void MeasurementBar::load(const std::filesystem::path& file, bool asMask)
{
    read(file, asMask, !asMask);
}

void MeasurementBar::read(const std::filesystem::path& file, bool asMask, bool announce)
{
    Source& source = asMask ? mask_ : frame_;
    Array& image = asMask ? measurement_.mask : measurement_.counts;
    source.reading.cancel();
    source.file = file;
    image = {};
    if (file.empty()) {
        emit changed();
        return;
    }
    source.reading.run([file] { return io::readImage(file); },
                       [this, &image, announce](Array pixels) {
                           image = std::move(pixels);
                           if (announce) {
                               emit frameLoaded(static_cast<int>(image.shape()[0]),
                                                static_cast<int>(image.shape()[1]));
                           }
                           emit changed();
                       });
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

void MeasurementBar::report(const std::optional<Comparison>& comparison, const QString& fault)
{
    if (!fault.isEmpty()) {
        say(fault, "error");
    } else if (!marking_->isChecked()) {
        say(!comparison
                ? invitation
                : QString("%1: %2 photons, background %3, χ²/n %4. Shift-drag masks a beamstop.")
                      .arg(qString(frame_.file.filename().string()),
                           views::numberText(comparison->photons, 3),
                           views::numberText(comparison->background, 3),
                           views::numberText(comparison->reducedChiSquare, 3)));
    }
}

void MeasurementBar::say(const QString& text, const char* look)
{
    setLook(*status_, look);
    setMessage(*status_, text);
}

} // namespace trigon::app::scatter
