#pragma once

#include <QString>

#include <filesystem>
#include <functional>
#include <vector>

class QFileDialog;
class QWidget;

/// The window's file choosers. They return at once, and call `use` only if something is chosen.
/// A chooser goes with its `owner`, so `use` may refer to that.
namespace trigon::app {

struct FileQuestion {
    QString title;
    QString filters; ///< "Jobs (*.toml);;All files (*)"; empty for all files
    /// A folder or a proposed file. If it is not absolute, the folder is that of the last choice.
    std::filesystem::path start;
};

using UseFile = std::function<void(const std::filesystem::path&)>;
using UseFiles = std::function<void(const std::vector<std::filesystem::path>&)>;

void chooseFileToOpen(QWidget& owner, const FileQuestion& question, const UseFile& use);
void chooseFilesToOpen(QWidget& owner, const FileQuestion& question, const UseFiles& use);
/// A name without an ending gets the first of the chosen filter.
QFileDialog& chooseFileToSave(QWidget& owner, const FileQuestion& question, const UseFile& use);
void chooseFolder(QWidget& owner, const FileQuestion& question, const UseFile& use);

} // namespace trigon::app
