#pragma once

#include "app/export/export_task.hpp"
#include "views/view.hpp"

namespace trigon::app {

class Workspace;

/// Exports the views of the workspace whose child it is, whatever they are and whenever they were
/// made, and adds the entry for that to their menus.
class Exporter : public views::MenuExtension {
    Q_OBJECT
public:
    explicit Exporter(Workspace& workspace);
    static Exporter& of(const Workspace& workspace);

    [[nodiscard]] Workspace& workspace() const { return workspace_; }
    /// Those that are showing and not empty, row by row.
    [[nodiscard]] Views views() const;
    /// What the command line calls a view: "density-slab".
    [[nodiscard]] QString nameOf(const views::View& view) const;

    /// Throws `Error` if it cannot begin. Data come from the first of the views.
    ExportTask& start(const Views& views, ExportSettings settings);
    /// For `view`; without one, for the view with the focus, or else the first.
    void openDialog(views::View* view = nullptr);
    void extend(QMenu& menu, views::View& view) override;

private:
    [[nodiscard]] std::string jobTextFor(const std::filesystem::path& file) const;

    Workspace& workspace_;
};

} // namespace trigon::app
