#include "app/shell/workspace.hpp"

#include "app/catalog/catalog_editor.hpp"
#include "app/catalog/import_dialog.hpp"
#include "app/export/exporter.hpp"
#include "app/forms/form.hpp"
#include "app/jobs/job_files.hpp"
#include "app/jobs/job_session.hpp"
#include "app/session/display_state.hpp"
#include "app/shell/job_panel.hpp"
#include "app/shell/picture_bar.hpp"
#include "app/shell/player.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "views/background.hpp"
#include "views/remember.hpp"

#include <QKeyEvent>
#include <QSplitter>

namespace trigon::app {

Workspace::Workspace(Workbench workbench, std::vector<const JobKind*> kinds)
    : workbench_(workbench), document_(new JobDocument(std::move(kinds))),
      session_(new JobSession(*document_, workbench.engine, workbench.runs, document_)),
      panel_(new JobPanel(*document_, *session_, workbench.engine)), splitter_(new QSplitter),
      display_(new DisplayState(*this, *panel_, document_->undoStack()))
{
    auto* exporter =
        new Exporter(*this); // first, so that it finishes its files before the views go
    auto* picture = new QWidget;
    columnLayout(picture, 0)->addWidget(new PictureBar(*document_, *session_, *exporter));
    setLook(*splitter_, "divided");
    splitter_->setHandleWidth(1);
    splitter_->addWidget(panel_);
    splitter_->addWidget(picture);
    splitter_->setStretchFactor(1, 1);
    splitter_->setCollapsible(1, false);
    splitter_->setSizes({panel_->minimumWidth(), 1});
    columnLayout(this)->addWidget(splitter_);
    document_->setParent(this); // after the widgets, so that it is deleted after them
    registerEditor("catalog", makeCatalogEditor);
    views::remember(*splitter_, "form_width");

    connect(document_, &JobDocument::changed, display_, &DisplayState::release);
    connect(panel_, &JobPanel::previewRequested, this, &Workspace::preview);
    connect(panel_, &JobPanel::runRequested, this, &Workspace::run);
    connect(session_, &JobSession::frameReady, this, &Workspace::draw);
    connect(session_, &JobSession::jobSettled, this, [this](const Job& job) {
        try {
            jobChanged(job);
        } catch (const std::exception& error) {
            emit notice(error.what());
        }
    });
}

void Workspace::preview()
{
    if (readyToCompute()) {
        session_->preview();
    }
}

Run* Workspace::run()
{
    return readyToCompute() ? &session_->run() : nullptr;
}

void Workspace::stop()
{
    session_->stop();
}

void Workspace::commitTyping()
{
    panel_->commitTyping();
}

void Workspace::startSearch()
{
    panel_->startSearch();
}

void Workspace::follow(Run& run)
{
    session_->follow(run);
}

bool Workspace::openData(const std::filesystem::path& file)
{
    if (catalogFields(document_->kind().schema).empty()) {
        return false;
    }
    ImportDialog::start(*document_, engine(), pathFrom(document_->directory(), file), {}, *this);
    return true;
}

const std::optional<Job>& Workspace::shownJob() const
{
    return session_->shownJob();
}

std::filesystem::path Workspace::shownResult() const
{
    return session_->shownResult();
}

bool Workspace::busy() const
{
    return session_->busy() || views::Background::anyBusy();
}

void Workspace::setViews(QWidget* views)
{
    static_cast<QBoxLayout*>(splitter_->widget(1)->layout())->addWidget(views, 1);
}

void Workspace::setViews(QWidget* bar, QWidget* views)
{
    auto* both = new QWidget;
    QVBoxLayout* column = columnLayout(both, 6);
    column->setContentsMargins(6, bar == nullptr ? 0 : 6, 6, 6);
    if (bar != nullptr) {
        column->addWidget(bar);
    }
    column->addWidget(views, 1);
    setViews(both);
}

Request* Workspace::ask(const Job& job, const std::string& question, const Value& arguments)
{
    const std::string channel = document_->kinds().front()->name + "/ask/" + question;
    Request* request = engine().ask(job, question, arguments, this, channel);
    connect(request, &Request::failed, this,
            [this, job](const Failure& failure) { session_->reportRefusal(job, failure); });
    watchReading(*request);
    return request;
}

void Workspace::watchReading(Request& request)
{
    session_->watchReading(request);
}

Request* Workspace::read(const std::vector<std::string>& names)
{
    return engine().read(shownResult(), names, this);
}

void Workspace::registerEditor(const std::string& name, EditorFactory factory)
{
    panel_->form().registerEditor(name, std::move(factory));
}

void Workspace::setSliderRange(const std::string& key, double lowest, double highest)
{
    panel_->form().setSliderRange(key, {lowest, highest});
}

void Workspace::setLiveLimit(double seconds)
{
    session_->setLiveLimit(seconds);
}

void Workspace::showEvent(QShowEvent* event)
{
    session_->activate();
    QWidget::showEvent(event);
}

void Workspace::keyPressEvent(QKeyEvent* event)
{
    const QList<PlayButton*> players = findChildren<PlayButton*>();
    const auto shown = std::ranges::find_if(players, &QWidget::isVisible);
    if (event->key() == Qt::Key_Space && !event->isAutoRepeat() && shown != players.end()) {
        (*shown)->click();
    } else {
        QWidget::keyPressEvent(event);
    }
}

bool Workspace::readyToCompute()
{
    commitTyping();
    if (!document_->job()) {
        panel_->form().scrollToProblem();
    }
    return document_->job().has_value();
}

void Workspace::draw(const Frame& frame, const Job& job)
{
    try {
        showFrame(frame, job);
    } catch (const std::exception& error) {
        emit notice(QString("The result cannot be drawn. %1").arg(error.what()));
        return;
    }
    display_->renew();
    emit frameShown(frame);
}

} // namespace trigon::app
