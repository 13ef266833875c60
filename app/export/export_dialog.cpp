#include "app/export/export_dialog.hpp"

#include "app/export/commands.hpp"
#include "app/export/export_preview.hpp"
#include "app/export/page.hpp"
#include "app/export/timeline.hpp"
#include "app/file_chooser.hpp"
#include "app/shell/workspace.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "views/model.hpp"

#include <QApplication>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QLineEdit>
#include <QProgressBar>
#include <QPushButton>
#include <QSettings>
#include <QSpinBox>

namespace trigon::app {
namespace {

constexpr const char* folderSetting = "export/folder";
constexpr const char* formatSetting = "export/format";

/// In the order of `Format`.
constexpr std::array formatNames{"PNG picture",        "SVG drawing",           "PDF page",
                                 "CSV table",          "VTK file for ParaView", "MP4 movie",
                                 "Movie as PNG frames"};

QSpinBox* spinBox(const QString& name, int least, int most, int value, const QString& suffix)
{
    auto* box = new QSpinBox;
    box->setAccessibleName(name);
    box->setRange(least, most);
    box->setValue(value);
    box->setSuffix(suffix);
    return box;
}

} // namespace

ExportDialog::ExportDialog(Exporter& exporter, views::View& view)
    : QDialog(&exporter.workspace()), exporter_(exporter), view_(new QComboBox),
      format_(new QComboBox), size_(new QWidget), width_(spinBox("Width", 0, 0, 0, {})),
      height_(spinBox("Height", 0, 0, 0, {})), text_(spinBox("Text size", 50, 300, 100, "%")),
      rate_(
          spinBox("Frames a second", 1, 60, ExportSettings().framesPerSecond, " frames a second")),
      light_(new QCheckBox("Light background")), titles_(new QCheckBox("Titles")),
      selection_(new QCheckBox("Show selection and context")), file_(new QLineEdit),
      preview_(new ExportPreview), message_(messageLabel("muted")), progress_(new QProgressBar),
      command_(new QPushButton("Copy as Command")), start_(new QPushButton("Export"))
{
    setWindowTitle("Export");
    setAttribute(Qt::WA_DeleteOnClose);
    layOut();
    for (views::View* each : exporter.views()) {
        const bool shared =
            std::ranges::count(exporter.views(), each->title(), &views::View::title) > 1;
        views_ << each;
        view_->addItem(shared ? each->title() + ": " + exporter.nameOf(*each) : each->title(),
                       exporter.nameOf(*each));
    }
    if (views_.size() > 1) {
        view_->addItem("All views", "all");
    }
    view_->setCurrentIndex(static_cast<int>(views_.indexOf(&view)));
    light_->setChecked(true);
    titles_->setChecked(true);

    previewTimer_.setSingleShot(true);
    previewTimer_.setInterval(120);
    connect(&previewTimer_, &QTimer::timeout, this,
            [this] { preview_->draw(chosenViews(), settings()); });
    connect(view_, &QComboBox::activated, this, &ExportDialog::offerFormats);
    connect(format_, &QComboBox::activated, this, [this] {
        proposeName();
        suitFormat();
    });
    for (const QSpinBox* box : {width_, height_, text_}) {
        connect(box, &QSpinBox::valueChanged, &previewTimer_, qOverload<>(&QTimer::start));
    }
    for (const QCheckBox* box : {light_, titles_, selection_}) {
        connect(box, &QCheckBox::toggled, &previewTimer_, qOverload<>(&QTimer::start));
    }
    connect(file_, &QLineEdit::textChanged, this, &ExportDialog::followName);
    connect(start_, &QPushButton::clicked, this, &ExportDialog::startOrStop);
    connect(command_, &QPushButton::clicked, this, &ExportDialog::copyCommand);
    offerFormats();
}

QFormLayout* ExportDialog::makeForm()
{
    view_->setAccessibleName("View");
    format_->setAccessibleName("Format");
    text_->setSingleStep(10);
    QHBoxLayout* sides = rowLayout(size_);
    sides->addWidget(width_, 1);
    sides->addWidget(plainLabel("×"));
    sides->addWidget(height_, 1);
    auto* form = new QFormLayout;
    form->addRow("View", view_);
    form->addRow("Format", format_);
    form->addRow("Size", size_);
    form->addRow("Text", text_);
    form->addRow("Speed", rate_);
    for (QCheckBox* box : {light_, titles_, selection_}) {
        form->addRow("", box);
    }
    return form;
}

void ExportDialog::layOut()
{
    form_ = makeForm();
    view_->setMinimumWidth(230);
    file_->setAccessibleName("File");
    progress_->setAccessibleName("Progress of the export");
    progress_->setTextVisible(false);
    progress_->hide();
    message_->setObjectName("outcome");
    message_->show(); // even while it is empty, so that the buttons stay where they are
    command_->setToolTip("Copy the command that makes this file from a terminal");
    setLook(*start_, "primary");
    start_->setDefault(true);
    auto* browse = new QPushButton("Browse…");
    auto* close = new QPushButton("Close");
    connect(browse, &QPushButton::clicked, this, &ExportDialog::browse);
    connect(close, &QPushButton::clicked, this, &QDialog::close);

    QHBoxLayout* top = rowLayout(nullptr, 16);
    top->addLayout(form_);
    top->addWidget(preview_);
    QHBoxLayout* target = rowLayout(nullptr, 8);
    target->addWidget(plainLabel("File"));
    target->addWidget(file_, 1);
    target->addWidget(browse);
    QHBoxLayout* buttons = rowLayout(nullptr, 8);
    buttons->addWidget(command_);
    buttons->addStretch();
    buttons->addWidget(progress_, 2);
    buttons->addWidget(close);
    buttons->addWidget(start_);
    auto* column = new QVBoxLayout(this);
    column->setSpacing(10);
    column->addLayout(top);
    column->addLayout(target);
    column->addWidget(message_);
    column->addLayout(buttons);
    column->setSizeConstraint(QLayout::SetFixedSize);
}

Views ExportDialog::chosenViews() const
{
    const int index = view_->currentIndex();
    if (index == views_.size()) {
        return exporter_.views();
    }
    return exporter_.views().contains(views_.at(index)) ? Views{views_.at(index)} : Views();
}

ExportSettings ExportDialog::settings() const
{
    ExportSettings settings{static_cast<Format>(format_->currentData().toInt()),
                            {},
                            QSizeF(width_->value(), height_->value()),
                            text_->value() / 100.0,
                            light_->isChecked(),
                            titles_->isChecked(),
                            selection_->isChecked(),
                            rate_->value()};
    QString name = file_->text().trimmed();
    if (name.startsWith("~/")) {
        name.replace(0, 1, QDir::homePath());
    }
    const Views views = chosenViews();
    const QString ending = views.isEmpty() ? QString() : endingOf(settings.format, *views.front());
    settings.file = toPath(name.endsWith(ending, Qt::CaseInsensitive) ? name : name + ending);
    return settings;
}

void ExportDialog::offerFormats()
{
    const Views views = chosenViews();
    const QVariant before =
        format_->count() > 0 ? format_->currentData() : QSettings().value(formatSetting);
    const bool single = views.size() == 1;
    const bool plays = Timeline::in(exporter_.workspace()).slider != nullptr;
    const std::array offered{true,
                             true,
                             true,
                             single && !views.front()->table().columns.empty(),
                             single && !views.front()->model().empty(),
                             plays,
                             plays};
    format_->clear();
    for (int format = 0; format < std::ssize(offered); ++format) {
        if (offered.at(format)) {
            format_->addItem(formatNames.at(format), format);
        }
    }
    format_->setCurrentIndex(std::max(0, format_->findData(before.toInt())));
    proposeName();
    suitFormat();
}

void ExportDialog::proposeName()
{
    const Views views = chosenViews();
    if (views.isEmpty()) {
        return;
    }
    const QString folder = QSettings().value(folderSetting, QDir::currentPath()).toString();
    const QFileInfo typed(file_->text());
    const QString stem = exporter_.title() + '-' + view_->currentData().toString();
    const QString earlier = std::exchange(proposedStem_, stem);
    const bool own = !file_->text().isEmpty() && typed.completeBaseName() != earlier &&
                     typed.fileName() != earlier;
    file_->setText((file_->text().isEmpty() ? QDir(folder) : typed.dir())
                       .filePath((own ? typed.completeBaseName() : stem) +
                                 endingOf(settings().format, *views.front())));
}

/// A typed ending chooses its format.
void ExportDialog::followName()
{
    const std::optional<Format> format = formatOf(file_->text().trimmed());
    const int index =
        format && format != Format::Frames ? format_->findData(static_cast<int>(*format)) : -1;
    if (index >= 0 && index != format_->currentIndex()) {
        format_->setCurrentIndex(index);
        suitFormat();
    }
    refresh();
}

void ExportDialog::suitFormat()
{
    const Views views = chosenViews();
    const ExportSettings chosen = settings();
    if (!views.isEmpty()) {
        const QSize size = Page::usualSize(views, chosen).toSize();
        for (QSpinBox* side : {width_, height_}) {
            side->setRange(chosen.shortestSide(), chosen.longestSide());
            side->setSuffix(chosen.onPaper() ? " mm" : " px");
            side->setValue(side == width_ ? size.width() : size.height());
        }
    }
    for (QWidget* row :
         std::initializer_list<QWidget*>{size_, text_, light_, titles_, selection_}) {
        form_->setRowVisible(row, !chosen.isData());
    }
    form_->setRowVisible(rate_, chosen.format == Format::Movie);
    say({}, "muted");
    refresh();
    previewTimer_.start();
}

void ExportDialog::refresh()
{
    const ExportSettings chosen = settings();
    const bool replaces = chosen.format != Format::Frames && QFileInfo(chosen.file).exists();
    start_->setText(!task_.isNull() ? "Stop" : (replaces ? "Replace" : "Export"));
    start_->setEnabled(!task_.isNull() || !file_->text().trimmed().isEmpty());
    progress_->setVisible(!task_.isNull());
}

void ExportDialog::browse()
{
    const auto take = [this](const std::filesystem::path& file) {
        file_->setText(qString(file.string()));
    };
    chooseFileToSave(*this, {"Export", {}, toPath(file_->text())}, take)
        .setOption(QFileDialog::DontConfirmOverwrite);
}

void ExportDialog::copyCommand()
{
    try {
        QApplication::clipboard()->setText(exportCommand(
            exporter_.workspace(), view_->currentData().toString(), chosenViews(), settings()));
        say("The command is on the clipboard.", "muted");
    } catch (const std::exception& error) {
        say(QString("⚠ ") + error.what(), "error");
    }
}

void ExportDialog::startOrStop()
{
    if (!task_.isNull()) {
        task_->stop();
        return;
    }
    const ExportSettings chosen = settings();
    try {
        task_ = &exporter_.start(chosenViews(), chosen);
    } catch (const std::exception& error) {
        say(QString("⚠ ") + error.what(), "error");
        return;
    }
    QSettings().setValue(folderSetting, QFileInfo(chosen.file).absolutePath());
    QSettings().setValue(formatSetting, static_cast<int>(chosen.format));
    connect(task_, &ExportTask::progressed, progress_,
            [this](double share) { progress_->setValue(static_cast<int>(100 * share)); });
    Workspace* workspace = &exporter_.workspace();
    connect(task_, &ExportTask::ended, workspace,
            [self = QPointer(this), workspace](ExportTask::Outcome outcome, const QString& text) {
                const bool failed = outcome == ExportTask::Outcome::Failed;
                if (!self.isNull()) {
                    self->task_.clear();
                    self->say(failed ? "⚠ " + text : text, failed ? "error" : "success");
                    self->refresh();
                } else if (failed) {
                    emit workspace->notice(text);
                }
            });
    progress_->setValue(0);
    say({}, "muted");
    refresh();
}

void ExportDialog::say(const QString& text, const char* look)
{
    setLook(*message_, look);
    message_->setText(text);
}

} // namespace trigon::app
