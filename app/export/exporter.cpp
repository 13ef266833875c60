#include "app/export/exporter.hpp"

#include "app/export/export_dialog.hpp"
#include "app/export/movie.hpp"
#include "app/jobs/job_files.hpp"
#include "app/shell/workspace.hpp"
#include "app/strings.hpp"

#include <QFileInfo>
#include <QMenu>
#include <QRegularExpression>

#include <fmt/format.h>

namespace trigon::app {
namespace {

QString plainName(const views::View& view)
{
    static const QRegularExpression gaps("[^\\w]+", QRegularExpression::UseUnicodePropertiesOption);
    const QString name = view.objectName().isEmpty() ? view.title() : view.objectName();
    return name.toLower().replace('_', ' ').split(gaps, Qt::SkipEmptyParts).join('-');
}

} // namespace

Exporter::Exporter(Workspace& workspace) : MenuExtension(&workspace), workspace_(workspace) {}

Exporter& Exporter::of(const Workspace& workspace)
{
    return *workspace.findChild<Exporter*>(Qt::FindDirectChildrenOnly);
}

Views Exporter::views() const
{
    Views shown = workspace_.findChildren<views::View*>();
    shown.removeIf([this](const views::View* view) {
        return view->window() != workspace_.window() || !view->isVisibleTo(&workspace_) ||
               view->isEmpty();
    });
    std::ranges::stable_sort(shown, {}, [this](const views::View* view) {
        constexpr int rowHeight = 100;
        const QPoint corner = view->mapTo(&workspace_, QPoint());
        return std::pair(corner.y() / rowHeight, corner.x());
    });
    return shown;
}

QString Exporter::nameOf(const views::View& view) const
{
    const QString name = plainName(view);
    int number = 1;
    for (const views::View* other : views()) {
        if (other == &view) {
            break;
        }
        number += plainName(*other) == name ? 1 : 0;
    }
    return number == 1 ? name : name + '-' + QString::number(number);
}

void Exporter::setGuestJob(std::optional<Job> job)
{
    guestJob_ = std::move(job);
    emit guestJobChanged();
}

QString Exporter::title() const
{
    return guestJob_ ? qString(guestJob_->kind->name) : workspace_.document().title();
}

ExportTask& Exporter::start(const Views& views, ExportSettings settings)
{
    if (views.isEmpty() || std::ranges::any_of(views, &views::View::isEmpty)) {
        throw InputError("There is nothing to export yet.");
    }
    std::filesystem::path& file = settings.file;
    file = std::filesystem::absolute(file).lexically_normal();
    file = file.has_filename() ? file : file.parent_path();
    if (!QFileInfo(file.parent_path()).isDir()) {
        throw InputError(fmt::format("There is no folder {}.", file.parent_path().string()));
    }
    return settings.isMovie() ? recordMovie(workspace_, views, settings, jobTextFor(file), *this)
                              : ExportTask::still(views, settings, jobTextFor(file), *this);
}

std::string Exporter::jobTextFor(const std::filesystem::path& file) const
{
    const std::optional<Job>& shown = guestJob_ ? guestJob_ : workspace_.shownJob();
    // Before anything is computed, the views show the catalog or the sample of the edited job.
    std::optional<Job> job = shown ? shown : workspace_.document().job();
    if (!job) {
        return workspace_.document().toml();
    }
    job->values = relocated(job->kind->schema, job->values, job->directory, file.parent_path());
    return job->toml();
}

void Exporter::openDialog(views::View* view)
{
    const Views shown = views();
    if (shown.isEmpty()) {
        emit workspace_.notice("There is nothing to export yet. Press Run or Preview.");
        return;
    }
    view = view != nullptr ? view : qobject_cast<views::View*>(workspace_.focusWidget());
    (new ExportDialog(*this, shown.contains(view) ? *view : *shown.front()))->show();
}

void Exporter::extend(QMenu& menu, views::View& view)
{
    menu.addAction("Export…", this, [this, &view] { openDialog(&view); })
        ->setEnabled(!view.isEmpty());
}

} // namespace trigon::app
