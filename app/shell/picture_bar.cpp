#include "app/shell/picture_bar.hpp"

#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QProgressBar>

namespace trigon::app {
namespace {

constexpr qsizetype mostWarnings = 3;

} // namespace

PictureBar::PictureBar(JobDocument& document, JobSession& session)
    : document_(document), session_(session), title_(new ElidedLabel("heading")),
      partial_(plainLabel("Partial", "badge")), stale_(plainLabel("Stale", "warningBadge")),
      text_(new ElidedLabel("muted")), progress_(new QProgressBar),
      warnings_(messageLabel("warning"))
{
    partial_->setObjectName("partial");
    partial_->setToolTip("The picture shows only part of the work.");
    stale_->setObjectName("stale");
    stale_->setToolTip("The parameters have changed since this picture was computed.");
    progress_->setAccessibleName("Progress");
    progress_->setTextVisible(false);
    progress_->setFixedWidth(140);

    QHBoxLayout* line = rowLayout(nullptr, 8);
    line->addStrut(fontMetrics().height() + 6); // so that a badge does not move the views
    line->addWidget(title_);
    line->addWidget(partial_);
    line->addWidget(stale_);
    line->addWidget(text_, 1);
    line->addWidget(progress_);
    QVBoxLayout* layout = columnLayout(this, 3);
    layout->setContentsMargins(8, 6, 10, 4);
    layout->addLayout(line);
    layout->addWidget(warnings_);

    connect(&session, &JobSession::changed, this, &PictureBar::refresh);
    refresh();
}

void PictureBar::refresh()
{
    title_->setText(document_.title());
    partial_->setVisible(session_.partial());
    stale_->setVisible(session_.stale());
    text_->setText(describePicture());
    progress_->setVisible(session_.busy());
    progress_->setValue(static_cast<int>(100 * session_.status().progress));
    const QStringList warnings = session_.warnings().mid(0, mostWarnings);
    setMessage(*warnings_, warnings.isEmpty() ? QString() : "⚠ " + warnings.join("\n⚠ "));
}

QString PictureBar::describePicture() const
{
    if (session_.busy()) {
        return describe(session_.status());
    }
    if (!session_.shownJob()) {
        return "Nothing has been computed yet. Press Run.";
    }
    if (session_.stale()) {
        return "The parameters have changed. Press Run or Preview to catch up.";
    }
    if (session_.partial()) {
        return "Stopped before the end.";
    }
    const std::filesystem::path& result = session_.shownResult();
    return result.empty() ? "Preview. Run saves it as a result." : qString(result.string());
}

} // namespace trigon::app
