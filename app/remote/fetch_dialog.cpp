#include "app/remote/fetch_dialog.hpp"

#include "app/client/hosts.hpp"
#include "app/dialogs.hpp"
#include "app/file_chooser.hpp"
#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"

#include <QLineEdit>
#include <QListWidget>
#include <QProgressBar>
#include <QPushButton>

namespace trigon::app {
namespace {

constexpr int progressSteps = 1000;

/// Beside the job's inputs, where the result finds them again.
std::filesystem::path usualFolder(const Job& job)
{
    const QFileInfo folder(job.directory);
    const bool own = !job.directory.string().starts_with(userFolder().string());
    return own && folder.isDir() && folder.isWritable() ? job.directory : resultsFolder();
}

} // namespace

FetchDialog::FetchDialog(EngineClient& engine, Run& run, QWidget& parent)
    : QDialog(&parent), engine_(engine), result_(run.result()), list_(new QListWidget),
      folder_(new QLineEdit(qString(usualFolder(run.job()).string()))), progress_(new QProgressBar),
      message_(messageLabel("error"))
{
    list_->setAccessibleName("Files to fetch");
    folder_->setAccessibleName("Into");
    progress_->setAccessibleName("Progress of fetching");
    progress_->setTextVisible(false);
    progress_->setMaximum(progressSteps);
    message_->setObjectName("fault");
    QToolButton* browse = flatButton("Choose…", "Choose the folder");

    QHBoxLayout* row = rowLayout(nullptr, 8);
    row->addWidget(plainLabel("Into"));
    row->addWidget(folder_, 1);
    row->addWidget(browse);
    QVBoxLayout* layout = setUpDialog(*this, "fetch", "Fetch from " + hostOf(result_), {600, 320});
    layout->addWidget(plainLabel("Tick what should be copied to this machine.", "muted"));
    layout->addWidget(list_, 1);
    layout->addLayout(row);
    layout->addWidget(progress_);
    layout->addWidget(message_);
    progress_->hide();
    fetch_ = addDialogButtons(*this, "Fetch");
    fetch_->setEnabled(false);

    connect(fetch_, &QPushButton::clicked, this, &FetchDialog::start);
    connect(this, &QDialog::accepted, &run,
            [this, &run] { run.note("Fetched into " + folder_->text() + '.'); });
    connect(browse, &QToolButton::clicked, this, [this] {
        chooseFolder(*this, {"Fetch Into", {}, toPath(folder_->text())},
                     [this](const std::filesystem::path& folder) {
                         folder_->setText(qString(folder.string()));
                     });
    });
    connect(ask("list", {}), &Request::done, this,
            [this](const Frame&, const Value& listing) { offer(listing["entries"]); });
}

Request* FetchDialog::ask(const char* op, const std::filesystem::path& name, qint64 offset)
{
    const std::string path = result_.parent_path() / name;
    Request* request =
        engine_.send(Value::Table{{"op", op}, {"path", path}, {"offset", offset}}, this);
    connect(request, &Request::failed, this,
            [this](const Failure& failure) { stop(failure.message); });
    return request;
}

/// What a run writes begins with its result's name.
void FetchDialog::offer(const Value& entries)
{
    const std::string result = result_.filename();
    std::map<std::string, Value> own;
    for (const Value& entry : entries.list()) {
        if (const std::string& name = entry["name"].text();
            (name + '.').starts_with(result + '.')) {
            own[name] = entry;
        }
    }
    if (own.empty()) {
        stop(qString(pathOnHost(result_).string()) + " is no longer there.");
    }
    for (const auto& [name, entry] : own) {
        if (!entry["folder"].flag()) {
            offer(qString(name), {{name, entry["size"].number()}}, name == result);
            continue;
        }
        connect(ask("list", name), &Request::done, this,
                [this, folder = std::filesystem::path(name)](const Frame&, const Value& listing) {
                    std::vector<Item> items;
                    for (const Value& file : listing["entries"].list()) {
                        items.push_back(
                            {folder / std::filesystem::path(file["name"].text()).filename(),
                             file["size"].number()});
                    }
                    offer(qString(folder.string()) + '/', std::move(items), false);
                });
    }
}

void FetchDialog::offer(const QString& label, std::vector<Item> items, bool wanted)
{
    double bytes = 0;
    for (const Item& item : items) {
        bytes += item.bytes;
    }
    (new QListWidgetItem(label + "  –  " + qString(formatBytes(bytes)), list_))
        ->setCheckState(wanted ? Qt::Checked : Qt::Unchecked);
    offers_.push_back(std::move(items));
    fetch_->setEnabled(queue_.empty());
}

void FetchDialog::start()
{
    totalBytes_ = doneBytes_ = 0;
    for (int row = 0; row < list_->count(); ++row) {
        for (const Item& item : offers_[row]) {
            if (list_->item(row)->checkState() == Qt::Checked) {
                queue_.push_back(item);
                totalBytes_ += item.bytes;
            }
        }
    }
    for (const Item& item : queue_) {
        if (const QFileInfo copy(toPath(folder_->text()) / item.name); copy.exists()) {
            stop(copy.filePath() + " exists. Leave it out, or choose another folder.");
            return;
        }
    }
    setMessage(*message_, {});
    fetch_->setEnabled(false);
    folder_->setEnabled(false);
    progress_->setValue(0);
    progress_->show();
    nextFile();
}

void FetchDialog::nextFile()
{
    if (queue_.empty()) {
        accept();
        return;
    }
    const std::filesystem::path copy = toPath(folder_->text()) / queue_.front().name;
    QDir(copy.parent_path()).mkpath(".");
    file_ = std::make_unique<QSaveFile>(qString(copy.string()));
    if (file_->open(QIODevice::WriteOnly)) {
        nextPiece();
    } else {
        stop(file_->fileName() + " cannot be written: " + file_->errorString() + '.');
    }
}

void FetchDialog::nextPiece()
{
    const Request* request = ask("get", queue_.front().name, file_->pos());
    connect(request, &Request::done, this, [this](const Frame& piece, const Value& header) {
        const std::span<const std::byte> bytes = piece.at("bytes").bytes();
        const bool last = header["last"].flag();
        doneBytes_ += static_cast<double>(bytes.size());
        progress_->setValue(static_cast<int>(progressSteps * doneBytes_ / (totalBytes_ + 1)));
        if (file_->write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)) < 0 ||
            (last && !file_->commit())) {
            stop(file_->fileName() + " cannot be written: " + file_->errorString() + '.');
        } else if (last) {
            queue_.pop_front();
            nextFile();
        } else {
            nextPiece();
        }
    });
}

void FetchDialog::stop(const QString& text)
{
    setMessage(*message_, text);
    queue_.clear();
    file_ = nullptr;
    progress_->hide();
    folder_->setEnabled(true);
    fetch_->setEnabled(!offers_.empty());
}

} // namespace trigon::app
