#include "app/session/locate_dialog.hpp"

#include "app/dialogs.hpp"
#include "app/file_chooser.hpp"
#include "app/session/moved_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QPushButton>
#include <QTreeWidget>

namespace trigon::app {

void LocateDialog::complete(Session session, QWidget& parent,
                            const std::function<void(const Session&)>& use)
{
    if (std::ranges::none_of(session.neededFiles(), isMissing)) {
        use(session);
        return;
    }
    auto* dialog = new LocateDialog(std::move(session), parent);
    connect(dialog, &QDialog::accepted, &parent, [dialog, use] { use(dialog->session_); });
    dialog->show();
}

LocateDialog::LocateDialog(Session session, QWidget& parent)
    : QDialog(&parent), session_(std::move(session)), rows_(new QTreeWidget)
{
    QLabel* advice = messageLabel("muted");
    setMessage(*advice, "Locate one, and those that moved with it are found too.");
    rows_->setAccessibleName("Missing files");
    rows_->setHeaderLabels({"File", "Last seen in"});
    rows_->setRootIsDecorated(false);
    rows_->setTextElideMode(Qt::ElideLeft);

    QVBoxLayout* layout = setUpDialog(*this, "locate", "Locate Missing Files", {620, 320});
    layout->addWidget(plainLabel("Some files have moved", "subtitle"));
    layout->addWidget(advice);
    layout->addWidget(rows_, 1);
    auto* skip = new QPushButton("Go On Without Them");
    const QPushButton* find = addDialogButtons(*this, "Locate…", skip);

    connect(skip, &QPushButton::clicked, this, &QDialog::accept);
    connect(find, &QPushButton::clicked, this, &LocateDialog::browse);
    connect(rows_, &QTreeWidget::itemDoubleClicked, this, &LocateDialog::browse);
    list();
}

void LocateDialog::locate(const std::filesystem::path& file)
{
    noteMove(session_, missing_.at(rows_->currentIndex().row()), file);
    list();
    if (missing_.empty()) {
        accept();
    }
}

void LocateDialog::list()
{
    missing_ = session_.neededFiles();
    std::erase_if(missing_, std::not_fn(isMissing));
    rows_->clear();
    for (const std::filesystem::path& file : missing_) {
        rows_->addTopLevelItem(new QTreeWidgetItem(
            {qString(file.filename().string()), qString(file.parent_path().string())}));
    }
    rows_->setCurrentItem(rows_->topLevelItem(0));
    rows_->resizeColumnToContents(0);
    rows_->setColumnWidth(0, rows_->columnWidth(0) + 24);
}

void LocateDialog::browse()
{
    const std::filesystem::path& wanted = missing_.at(rows_->currentIndex().row());
    std::filesystem::path folder = wanted.parent_path();
    while (isMissing(folder) && folder.has_relative_path()) {
        folder = folder.parent_path();
    }
    chooseFileToOpen(*this, {"Locate " + qString(wanted.filename().string()), {}, folder},
                     [this](const std::filesystem::path& file) { locate(file); });
}

} // namespace trigon::app
