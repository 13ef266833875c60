#include "gui/driver.hpp"

#include "app/shell/screenshot.hpp"

#include <QAbstractButton>
#include <QAction>
#include <QComboBox>
#include <QDir>
#include <QDropEvent>
#include <QFileDialog>
#include <QLineEdit>
#include <QMimeData>
#include <QSettings>
#include <QSlider>

#include <fmt/format.h>

namespace trigon::test {
namespace {

/// The widget so named if it is a `Control`, or else the first visible `Control` inside it.
template <typename Control>
Control& control(const QWidget& root, const QString& name)
{
    QCoreApplication::processEvents(); // new rows appear, and the layout settles
    if (QWidget* widget = findWidget(root, name)) {
        QList<Control*> candidates = widget->findChildren<Control*>();
        candidates.prepend(qobject_cast<Control*>(widget));
        for (Control* candidate : candidates) {
            if (candidate != nullptr && candidate->isVisible() && candidate->isEnabled()) {
                return *candidate;
            }
        }
    }
    throw Error(fmt::format("No enabled {} \"{}\" is showing.",
                            Control::staticMetaObject.className(), name.toStdString()));
}

} // namespace

bool eventually(const std::function<bool()>& condition)
{
    return QTest::qWaitFor(condition, patience);
}

QWidget* findWidget(const QWidget& root, const QString& name)
{
    const QList<QWidget*> widgets = root.findChildren<QWidget*>();
    const auto found = std::ranges::find_if(widgets, [&](const QWidget* widget) {
        return widget->isVisible() &&
               (widget->objectName() == name || widget->accessibleName() == name ||
                (widget->inherits("QAbstractButton") && widget->property("text") == name));
    });
    return found == widgets.end() ? nullptr : *found;
}

void click(const QWidget& root, const QString& button)
{
    auto& target = control<QAbstractButton>(root, button);
    // A check box may be wider than the part of it that takes clicks.
    QTest::mouseClick(&target, Qt::LeftButton, {}, {8, target.height() / 2});
}

void type(const QWidget& root, const QString& name, const QString& text)
{
    auto& edit = control<QLineEdit>(root, name);
    edit.setFocus();
    edit.selectAll();
    QTest::keyClick(&edit, Qt::Key_Delete);
    edit.insert(text);
    QTest::keyClick(&edit, Qt::Key_Return);
}

void choose(const QWidget& root, const QString& name, const QString& item)
{
    auto& box = control<QComboBox>(root, name);
    const int index = std::max(box.findText(item), box.findData(item));
    if (index < 0) {
        throw Error(fmt::format("{} offers no {}.", name.toStdString(), item.toStdString()));
    }
    box.setCurrentIndex(index);
    emit box.activated(index);
    emit box.textActivated(box.itemText(index));
}

void dragSlider(const QWidget& root, const QString& name, double share)
{
    constexpr int steps = 4;
    auto& slider = control<QSlider>(root, name);
    const double from = slider.value();
    const double to = std::lerp(slider.minimum(), slider.maximum(), share);
    slider.setSliderDown(true);
    for (int step = 1; step <= steps; ++step) {
        slider.setSliderPosition(
            static_cast<int>(std::lround(std::lerp(from, to, 1.0 * step / steps))));
        QCoreApplication::processEvents();
    }
    slider.setSliderDown(false);
}

void drop(QWidget& window, const std::filesystem::path& file)
{
    QMimeData data;
    data.setUrls({QUrl::fromLocalFile(QString::fromStdString(file))});
    const QPointF centre = window.rect().center();
    QDragEnterEvent enter(centre, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent release(centre, Qt::CopyAction, &data, Qt::LeftButton, {});
    QCoreApplication::sendEvent(&window, &enter);
    QCoreApplication::sendEvent(&window, &release);
}

void trigger(const QWidget& root, const QString& entry)
{
    for (QAction* action : root.findChildren<QAction*>()) {
        if (action->isEnabled() && action->text().remove('&') == entry) {
            action->trigger();
            return;
        }
    }
    throw Error(fmt::format("No menu offers \"{}\".", entry.toStdString()));
}

void answerChooser(const QWidget& root, const std::filesystem::path& file, const QString& filter)
{
    const QFileDialog& chooser = onShow<QFileDialog>(*root.window(), "QFileDialog");
    if (!filter.isEmpty()) {
        choose(chooser, "fileTypeCombo", filter);
    }
    type(chooser, "fileNameEdit", QString::fromStdString(file));
}

void press(const QWidget& root, Qt::Key key)
{
    QTest::keyClick(root.window()->focusWidget(), key);
}

int countColours(QWidget& widget)
{
    const QImage image = widget.grab().toImage();
    QSet<QRgb> colours;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            colours.insert(image.pixel(x, y));
        }
    }
    return static_cast<int>(colours.size());
}

Driver::Driver(std::vector<app::WorkspaceKind> kinds) : kinds_(std::move(kinds))
{
    QSettings().clear();
    open();
}

Driver::~Driver()
{
    for (app::Run* run : window_->runs().runs()) {
        run->cancel();
    }
    if (!eventually([this] { return window_->runs().runningCount() == 0; })) {
        qWarning("A run did not stop.");
    }
}

app::Workspace& Driver::workspace() const
{
    if (window_->currentWorkspace() == nullptr) {
        throw Error("No workspace is showing. " + window_->notice().toStdString());
    }
    return *window_->currentWorkspace();
}

app::Run& Driver::lastRun() const
{
    if (window_->runs().runs().empty()) {
        const std::optional<app::Problem>& problem = workspace().document().problem();
        throw Error("Nothing has run. " + (problem ? problem->reason.toStdString() : ""));
    }
    return *window_->runs().runs().back();
}

app::Workspace& Driver::openJob(std::string_view toml, std::string_view name)
{
    window_->open(scratch_.write(fmt::format("{}.toml", name), toml));
    return workspace();
}

QString Driver::runToEnd()
{
    const std::size_t earlier = window_->runs().runs().size();
    click(workspace(), "Run");
    if (const auto& problem = workspace().document().problem();
        problem && window_->runs().runs().size() == earlier) {
        return QString::fromStdString(problem->key) + ": " + problem->reason;
    }
    const app::Run& run = lastRun();
    const bool ended = eventually([&] { return !run.running(); });
    return ended && run.state() == app::Run::State::Done ? "done" : run.describe();
}

void Driver::reopen()
{
    window_.reset();
    open();
}

void Driver::saveScreenshot(const QString& name) const
{
    if (const QString folder = qEnvironmentVariable("TRIGON_SCREENSHOTS"); !folder.isEmpty()) {
        QTest::qWait(300);
        app::pictureOf(*window_).save(QDir(folder).filePath(name + ".png"));
    }
}

void Driver::open()
{
    window_ = std::make_unique<app::MainWindow>(kinds_);
    window_->resize(1366, 740);
    window_->show();
    window_->activateWindow();
    if (!QTest::qWaitForWindowActive(window_.get(), patience)) {
        throw Error("The window did not appear.");
    }
}

} // namespace trigon::test
