#include "app/remote/hosts_dialog.hpp"

#include "app/dialogs.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QCheckBox>
#include <QFormLayout>
#include <QLineEdit>
#include <QListWidget>
#include <QPushButton>

namespace trigon::app {

HostsDialog::HostsDialog(const QString& first, QWidget& parent)
    : QDialog(&parent), hosts_(savedHosts()), list_(new QListWidget),
      sendsInputs_(new QCheckBox("Send input files that exist on this machine")),
      message_(messageLabel(""))
{
    list_->setAccessibleName("Saved hosts");
    list_->setFixedWidth(22 * fontMetrics().horizontalAdvance('x'));
    message_->setObjectName("verdict");
    QToolButton* add = flatButton("Add", "Add a host");
    QToolButton* remove = flatButton("Remove", "Remove this host");

    QHBoxLayout* listButtons = rowLayout();
    listButtons->addWidget(add);
    listButtons->addWidget(remove);
    listButtons->addStretch();
    QVBoxLayout* left = columnLayout();
    left->addWidget(list_);
    left->addLayout(listButtons);
    QHBoxLayout* middle = rowLayout(nullptr, 16);
    middle->addLayout(left);
    middle->addWidget(makeForm(), 1, Qt::AlignTop);

    QVBoxLayout* layout = setUpDialog(*this, "hosts", "Hosts", {760, 370});
    layout->addLayout(middle, 1);
    layout->addWidget(message_);
    connect(addDialogButtons(*this, "Save"), &QPushButton::clicked, this, &HostsDialog::accept);
    connect(add, &QToolButton::clicked, this, &HostsDialog::add);
    connect(remove, &QToolButton::clicked, this, &HostsDialog::remove);
    connect(list_, &QListWidget::currentRowChanged, this, &HostsDialog::display);

    for (const Host& host : hosts_) {
        list_->addItem(host.name);
    }
    const auto chosen = std::ranges::find(hosts_, first, &Host::name);
    list_->setCurrentRow(chosen == hosts_.end() ? 0 : static_cast<int>(chosen - hosts_.begin()));
    if (hosts_.empty()) {
        this->add();
    }
}

void HostsDialog::accept()
{
    for (int row = 0; const Host& host : hosts_) {
        const bool twice = std::ranges::count(hosts_, host.name, &Host::name) > 1;
        if (const QString fault = twice ? "Two hosts have this name." : host.fault();
            !fault.isEmpty()) {
            list_->setCurrentRow(row);
            say(fault, "error");
            return;
        }
        ++row;
    }
    saveHosts(hosts_);
    QDialog::accept();
}

QWidget* HostsDialog::makeForm()
{
    form_ = new QWidget;
    auto* rows = new QFormLayout(form_);
    rows->setContentsMargins(0, 0, 0, 0);
    const auto addRow = [&](const QString& label, QString Host::* member, const QString& example,
                            const QString& help) {
        auto* edit = new QLineEdit;
        edit->setAccessibleName(label);
        edit->setPlaceholderText(example);
        edit->setToolTip(plainTip(help));
        connect(edit, &QLineEdit::textEdited, this, &HostsDialog::takeEdits);
        rows->addRow(label, edit);
        fields_.emplace_back(edit, member);
    };
    addRow("Name", &Host::name, "As it should appear under On",
           "Results on the host are known by this name.");
    addRow("Address", &Host::address, "user@machine, or a name from ~/.ssh/config",
           "Your own ssh, keys and configuration are used.");
    addRow("Engine", &Host::engine, "~/trigon-engine/bin/trigon-engine",
           "The name or path of trigon-engine on the host.");
    addRow("Launcher", &Host::launcher, "None, or such as: mpirun -np 4",
           "Words to put before \"trigon-engine run\". No shell reads them; quotes keep blanks.");
    addRow("Folder", &Host::folder, "~/trigon",
           "For results and copies of inputs. The compute nodes must see it too.");
    addRow("Options of ssh", &Host::sshOptions, "None, or such as: -p 2222 -J gateway",
           "Further words for ssh's command line.");
    sendsInputs_->setToolTip("Switch this off if the host has your files under the same names.");
    connect(sendsInputs_, &QCheckBox::clicked, this, &HostsDialog::takeEdits);
    rows->addRow("", sendsInputs_);

    auto* test = new QPushButton("Test");
    test->setAutoDefault(false);
    test->setToolTip("Log in and start the engine");
    test->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(test, &QPushButton::clicked, this, &HostsDialog::tryLogin);
    rows->addRow("", test);
    return form_;
}

void HostsDialog::add()
{
    hosts_.emplace_back();
    list_->addItem("New host");
    list_->setCurrentRow(list_->count() - 1);
    fields_.front().first->setFocus();
}

void HostsDialog::remove()
{
    if (const int row = list_->currentRow(); row >= 0) {
        delete list_->takeItem(row);
        hosts_.erase(hosts_.begin() + row);
        display();
    }
}

void HostsDialog::display()
{
    const int row = list_->currentRow();
    const Host host = row < 0 ? Host() : hosts_.at(row);
    for (const auto& [edit, member] : fields_) {
        edit->setText(host.*member);
        edit->setCursorPosition(0);
    }
    sendsInputs_->setChecked(host.sendsInputs);
    form_->setEnabled(row >= 0);
    trial_.reset();
    say({}, "");
}

void HostsDialog::takeEdits()
{
    Host& host = hosts_.at(list_->currentRow());
    for (const auto& [edit, member] : fields_) {
        host.*member = edit->text().trimmed();
    }
    host.sendsInputs = sendsInputs_->isChecked();
    list_->currentItem()->setText(host.name.isEmpty() ? "New host" : host.name);
}

void HostsDialog::tryLogin()
{
    const Host& host = hosts_.at(list_->currentRow());
    if (!host.fault().isEmpty()) {
        say(host.fault(), "error");
        return;
    }
    say("Connecting to " + host.name + "…", "muted");
    trial_ = std::make_unique<HostConnection>(host, std::vector<const JobKind*>());
    connect(trial_.get(), &Connection::died, this,
            [this](const QString& reason) { say(reason, "error"); });
    connect(trial_.get(), &Connection::ready, this, [this] {
        const EngineInfo& info = *trial_->info();
        say(QString("It works: Trigon %1. Threads: %2. GPU: %3.")
                .arg(info.version, QString::number(info.threads),
                     info.gpu.isEmpty() ? "none" : info.gpu),
            "success");
    });
    trial_->open();
}

void HostsDialog::say(const QString& text, const char* look)
{
    setLook(*message_, look);
    setMessage(*message_, text);
}

} // namespace trigon::app
