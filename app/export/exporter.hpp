#pragma once

#include "app/export/export_task.hpp"
#include "core/job.hpp"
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

    /// For views that show another job than the workspace's `shownJob`; nothing when they stop.
    void setGuestJob(std::optional<Job> job);
    [[nodiscard]] bool hasGuestJob() const { return guestJob_.has_value(); }
    /// Names what the views show.
    [[nodiscard]] QString title() const;

    /// Throws `Error` if it cannot begin. Data come from the first of the views.
    ExportTask& start(const Views& views, ExportSettings settings);
    /// For `view`; without one, for the view with the focus, or else the first.
    void openDialog(views::View* view = nullptr);
    void extend(QMenu& menu, views::View& view) override;

signals:
    void guestJobChanged();

private:
    [[nodiscard]] std::string jobTextFor(const std::filesystem::path& file) const;

    Workspace& workspace_;
    std::optional<Job> guestJob_;
};

} // namespace trigon::app
