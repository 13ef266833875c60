#include "app/shell/picture_bar.hpp"

#include "app/export/exporter.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QProgressBar>

namespace trigon::app {
namespace {

constexpr qsizetype mostWarnings = 3;

} // namespace

PictureBar::PictureBar(JobDocument& document, JobSession& session, Exporter& exporter)
    : document_(document), session_(session), exporter_(exporter),
      title_(new ElidedLabel("heading")), partial_(plainLabel("Partial", "badge")),
      stale_(plainLabel("Stale", "warningBadge")), text_(new ElidedLabel("muted")),
      progress_(new QProgressBar), cancel_(flatButton("Cancel reading")),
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
    // So that neither a badge nor the button moves the views.
    cancel_->setFixedHeight(fontMetrics().height() + 6);
    line->addStrut(cancel_->height());
    line->addWidget(title_);
    line->addWidget(partial_);
    line->addWidget(stale_);
    line->addWidget(text_, 1);
    line->addWidget(progress_);
    line->addWidget(cancel_);
    QToolButton* save = flatButton("Export…");
    save->setToolTip("Save a figure, a table or a movie (Ctrl+E)");
    save->setFixedHeight(cancel_->height());
    connect(save, &QToolButton::clicked, &exporter, [&exporter] { exporter.openDialog(); });
    line->addWidget(save);
    QVBoxLayout* layout = columnLayout(this, 3);
    layout->setContentsMargins(8, 6, 10, 4);
    layout->addLayout(line);
    layout->addWidget(warnings_);

    connect(cancel_, &QToolButton::clicked, &session, &JobSession::stopReading);
    connect(&session, &JobSession::changed, this, &PictureBar::refresh);
    connect(&document, &JobDocument::problemChanged, this, &PictureBar::refresh);
    connect(&exporter, &Exporter::guestJobChanged, this, &PictureBar::refresh);
    refresh();
}

void PictureBar::refresh()
{
    const bool own = !exporter_.hasGuestJob();
    title_->setText(exporter_.title());
    partial_->setVisible(own && session_.partial());
    stale_->setVisible(own && session_.stale());
    text_->setText(describePicture());
    progress_->setVisible(session_.busy() || session_.reading());
    progress_->setValue(
        static_cast<int>(100 * session_.reading().value_or(session_.status()).progress));
    cancel_->setVisible(session_.reading().has_value());
    const QStringList warnings = session_.warnings().mid(0, mostWarnings);
    setMessage(*warnings_, warnings.isEmpty() ? QString() : "⚠ " + warnings.join("\n⚠ "));
}

QString PictureBar::describePicture() const
{
    if (session_.busy() || session_.reading()) {
        return describe(session_.reading().value_or(session_.status()));
    }
    if (exporter_.hasGuestJob()) {
        return {};
    }
    if (document_.problem() && (session_.stale() || !session_.shownJob())) {
        return "The job cannot run as it is. The form says why.";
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
    return result.empty() ? "Preview. Run saves it as a result."
                          : withTilde(qString(result.string()));
}

} // namespace trigon::app
