#pragma once

#include "app/shell/examples.hpp"
#include "app/shell/workspace.hpp"

#include <QScrollArea>

class QGridLayout;
class QVBoxLayout;

namespace trigon::app {

/// The first tab: examples, a place to drop files, and the files that were opened lately.
class StartPage : public QScrollArea {
    Q_OBJECT
public:
    /// Shows only the examples that one of `workspaces` can open.
    explicit StartPage(const std::vector<WorkspaceKind>& workspaces);

    /// Puts a file at the top of the recent ones, for later windows too.
    void remember(const std::filesystem::path& file);
    /// Puts a button for it above the user's files.
    void offer(QAction& action);

signals:
    void exampleChosen(const trigon::app::Example& example);
    void fileChosen(const std::filesystem::path& file);
    void browseRequested();

protected:
    void resizeEvent(QResizeEvent* event) override;

private:
    void addCards(const std::vector<WorkspaceKind>& workspaces);
    QWidget* makeSidebar();
    void listRecent();

    QGridLayout* grid_;
    std::vector<QWidget*> cards_;
    QWidget* sidebar_ = nullptr;
    QVBoxLayout* sidebarLayout_ = nullptr;
    QWidget* recent_ = nullptr;
};

} // namespace trigon::app
