#include "app/file_chooser.hpp"

#include "app/jobs/job_files.hpp"
#include "app/strings.hpp"

#include <QFileDialog>
#include <QHeaderView>
#include <QRegularExpression>
#include <QSettings>

namespace trigon::app {
namespace {

constexpr const char* folderSetting = "lastFolder";

QString lastFolder()
{
    const QString folder = QSettings().value(folderSetting).toString();
    return QFileInfo(folder).isDir() ? folder : QDir::currentPath();
}

/// The results folder is hidden by default, and hard to reach without this.
void offerPlaces(QFileDialog& dialog)
{
    QList<QUrl> places = dialog.sidebarUrls();
    for (const QString& folder : {QDir::homePath(), qString(resultsFolder().string())}) {
        if (const QUrl url = QUrl::fromLocalFile(folder);
            QFileInfo(folder).isDir() && !places.contains(url)) {
            places << url;
        }
    }
    dialog.setSidebarUrls(places);
}

/// Qt's own chooser cuts sizes and dates short. That of a desktop has no header here.
void fitColumns(const QFileDialog& dialog)
{
    if (auto* header = dialog.findChild<QHeaderView*>(); header != nullptr && header->count() > 0) {
        header->setStretchLastSection(false);
        header->setSectionResizeMode(QHeaderView::ResizeToContents);
        header->setSectionResizeMode(0, QHeaderView::Stretch);
    }
}

QFileDialog& openChooser(QWidget& owner, const FileQuestion& question, QFileDialog::FileMode mode,
                         const UseFiles& use)
{
    const QFileInfo start(toPath(lastFolder()) / question.start);
    const bool inFolder = start.isDir();
    auto* dialog = new QFileDialog(&owner, question.title,
                                   inFolder ? start.filePath() : start.path(), question.filters);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(mode);
    dialog->setOption(QFileDialog::ShowDirsOnly, mode == QFileDialog::Directory);
    if (mode == QFileDialog::AnyFile) {
        dialog->setAcceptMode(QFileDialog::AcceptSave);
    }
    if (!inFolder) {
        dialog->selectFile(start.fileName());
    }
    offerPlaces(*dialog);
    fitColumns(*dialog);
    // Not `filesSelected`, which comes while the chooser is still in the way of a further dialog.
    QObject::connect(dialog, &QDialog::accepted, &owner, [dialog, use] {
        std::vector<std::filesystem::path> files;
        std::ranges::transform(dialog->selectedFiles(), std::back_inserter(files), toPath);
        if (!files.empty()) {
            QSettings().setValue(folderSetting, qString(files.front().parent_path().string()));
            use(files);
        }
    });
    dialog->open();
    return *dialog;
}

UseFiles withFirst(const UseFile& use)
{
    return [use](const std::vector<std::filesystem::path>& files) { use(files.front()); };
}

} // namespace

void chooseFileToOpen(QWidget& owner, const FileQuestion& question, const UseFile& use)
{
    openChooser(owner, question, QFileDialog::ExistingFile, withFirst(use));
}

void chooseFilesToOpen(QWidget& owner, const FileQuestion& question, const UseFiles& use)
{
    openChooser(owner, question, QFileDialog::ExistingFiles, use);
}

QFileDialog& chooseFileToSave(QWidget& owner, const FileQuestion& question, const UseFile& use)
{
    QFileDialog& dialog = openChooser(owner, question, QFileDialog::AnyFile, withFirst(use));
    const auto takeEnding = [&dialog](const QString& filter) {
        static const QRegularExpression ending(R"(\*\.(\w+))");
        dialog.setDefaultSuffix(ending.match(filter).captured(1));
    };
    takeEnding(question.filters);
    QObject::connect(&dialog, &QFileDialog::filterSelected, &dialog, takeEnding);
    return dialog;
}

void chooseFolder(QWidget& owner, const FileQuestion& question, const UseFile& use)
{
    openChooser(owner, question, QFileDialog::Directory, withFirst(use));
}

} // namespace trigon::app
