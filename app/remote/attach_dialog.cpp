#include "app/remote/attach_dialog.hpp"

#include "app/client/hosts.hpp"
#include "app/dialogs.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"

#include <QComboBox>
#include <QDir>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace trigon::app {
namespace {

constexpr int pathRole = Qt::UserRole;

/// What the list shows of a folder's entry, behind a digit that sorts it; empty to leave it out.
QString labelOf(const Value& entry)
{
    const QString name = qString(entry["name"].text());
    if (entry["folder"].flag()) {
        return name.startsWith('.') || name.endsWith(".frames") ? "" : '3' + name + '/';
    }
    if (name.endsWith(".live")) {
        return '1' + name.chopped(5) + "  –  run, not finished";
    }
    return name.endsWith(".h5")
               ? '2' + name + "  –  " + qString(formatBytes(entry["size"].number()))
               : "";
}

} // namespace

AttachDialog::AttachDialog(RunList& runs, const std::filesystem::path& result, QWidget& parent)
    : QDialog(&parent), runs_(runs), machine_(new QComboBox), path_(new QLineEdit),
      entries_(new QListWidget), message_(messageLabel("error"))
{
    machine_->setAccessibleName("Machine of the run");
    machine_->addItem("This machine");
    for (const Host& saved : savedHosts()) {
        machine_->addItem(saved.name, saved.name);
    }
    machine_->setCurrentIndex(std::max(0, machine_->findData(runs.engine().place().host)));
    path_->setAccessibleName("Result");
    path_->setPlaceholderText("The run's result, or a folder");
    entries_->setAccessibleName("Runs, results and folders");
    message_->setObjectName("fault");

    QHBoxLayout* top = rowLayout(nullptr, 8);
    top->addWidget(machine_);
    top->addWidget(path_, 1);
    QVBoxLayout* layout = setUpDialog(*this, "attach", "Attach to Run", {640, 420});
    layout->addWidget(plainLabel(
        "Choose the result that the run was told to write. A double click opens a folder.",
        "muted"));
    layout->addLayout(top);
    layout->addWidget(entries_, 1);
    layout->addWidget(message_);

    connect(addDialogButtons(*this, "Attach"), &QPushButton::clicked, this,
            &AttachDialog::goToTyped);
    connect(machine_, &QComboBox::activated, this, &AttachDialog::goHome);
    connect(entries_, &QListWidget::itemDoubleClicked, this, &AttachDialog::goToTyped);
    connect(entries_, &QListWidget::itemSelectionChanged, this, [this] {
        for (const QListWidgetItem* item : entries_->selectedItems()) {
            path_->setText(item->data(pathRole).toString());
        }
    });
    if (result.empty()) {
        goHome();
    } else {
        go(result);
    }
}

void AttachDialog::go(const std::filesystem::path& path)
{
    machine_->setCurrentIndex(std::max(0, machine_->findData(hostOf(path))));
    path_->setText(qString(pathOnHost(path).string()));
    connect(ask(Value::Table{{"op", "list"}, {"path", path.string()}}), &Request::done, this,
            [this, path](const Frame&, const Value& listing) {
                if (listing["folder"].flag()) {
                    list(pathOnHost(path), listing["entries"]);
                } else {
                    attach(path.extension() == ".live" ? path.parent_path() / path.stem() : path);
                }
            });
}

QString AttachDialog::host() const
{
    return machine_->currentData().toString();
}

Request* AttachDialog::ask(Value header)
{
    if (isActive(request_)) {
        delete request_;
    }
    setMessage(*message_, {});
    request_ = runs_.engine().send(std::move(header), this);
    connect(request_, &Request::statusChanged, this, [this](const Status& status) {
        entries_->clear();
        (new QListWidgetItem(status.phase + "…", entries_))->setFlags({});
    });
    connect(request_, &Request::failed, this,
            [this](const Failure& failure) { setMessage(*message_, failure.message); });
    return request_;
}

void AttachDialog::goToTyped()
{
    const QString typed = path_->text();
    const QString home = host().isEmpty() ? QDir::homePath() : "~";
    const QString inHome = typed.section('/', 0, 0) == "~" ? typed.mid(2) : typed;
    go(remotePath(host(), toPath(home) / toPath(inHome)).lexically_normal());
}

void AttachDialog::goHome()
{
    entries_->clear();
    go(remotePath(host(), toPath(host().isEmpty() ? QDir::currentPath() : "~")));
}

void AttachDialog::list(const std::filesystem::path& folder, const Value& entries)
{
    std::map<QString, std::filesystem::path> shown;
    const std::filesystem::path above = (folder / "..").lexically_normal();
    if (above != "." && folder.has_relative_path()) {
        shown["0../"] = above;
    }
    for (const Value& entry : entries.list()) {
        shown[labelOf(entry)] = folder / entry["name"].text();
    }
    shown.erase("");
    entries_->clear();
    for (const auto& [label, path] : shown) {
        (new QListWidgetItem(label.mid(1), entries_))->setData(pathRole, qString(path.string()));
    }
}

void AttachDialog::attach(const std::filesystem::path& result)
{
    const Request* request = ask(Value::Table{{"op", "identify"}, {"result", result.string()}});
    connect(request, &Request::done, this, [this, result](const Frame&, const Value& header) {
        try {
            emit attached(&runs_.attach(parseToml(header["job"].text()),
                                        remotePath(hostOf(result), header["directory"].textOr("")),
                                        qString(result.stem().string()), result));
            accept();
        } catch (const Error& error) {
            setMessage(*message_, error.what());
        }
    });
}

} // namespace trigon::app
