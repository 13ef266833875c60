#include "app/shell/job_panel.hpp"

#include "app/forms/form.hpp"
#include "app/forms/toml_view.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"

#include <QComboBox>
#include <QLineEdit>
#include <QPushButton>
#include <QStackedWidget>

#include <fmt/format.h>
#include <map>

namespace trigon::app {
namespace {

std::string describeTime(const Estimate& estimate)
{
    if (estimate.mostSeconds < 1) {
        return fmt::format("Under {} s", std::floor(10 * estimate.mostSeconds + 1) / 10);
    }
    const std::string fewest = formatDuration(estimate.fewestSeconds);
    const std::string most = formatDuration(estimate.mostSeconds);
    return fewest == most ? "About " + most : fewest + " to " + most;
}

QString describeCost(const Estimate& estimate)
{
    std::vector<std::string> parts{describeTime(estimate)};
    if (estimate.memoryBytes > 0) {
        parts.push_back(formatBytes(estimate.memoryBytes) + " memory");
    }
    if (estimate.diskBytes > 0) {
        parts.push_back(formatBytes(estimate.diskBytes) + " disk");
    }
    return qString(join(parts, " · "));
}

/// "triplets" gives "Triplets"; a few kinds have a spelling of their own.
QString nameOf(const JobKind& kind)
{
    static const std::map<std::string, QString> spellings{
        {"formfactor", "Form factor"}, {"gisaxs", "GISAXS"}, {"nbody", "N-body"}};
    if (const auto own = spellings.find(kind.name); own != spellings.end()) {
        return own->second;
    }
    return capitalised(qString(kind.name));
}

} // namespace

JobPanel::JobPanel(JobDocument& document, JobSession& session, EngineClient& engine)
    : document_(document), session_(session), form_(new Form(document, engine)),
      toml_(new TomlView(document, engine)), pages_(new QStackedWidget)
{
    setMinimumWidth(52 * fontMetrics().horizontalAdvance('x'));
    pages_->addWidget(form_);
    pages_->addWidget(toml_);
    QVBoxLayout* layout = columnLayout(this, 0);
    layout->addLayout(makeHeader());
    layout->addWidget(pages_, 1);
    layout->addWidget(makeFooter());

    connect(&session, &JobSession::changed, this, &JobPanel::refresh);
    connect(form_, &Form::refreshed, this, &JobPanel::refresh);
    connect(pages_, &QStackedWidget::currentChanged, this, &JobPanel::refresh);
    refresh();
}

void JobPanel::commitTyping()
{
    form_->commitTyping();
    toml_->commitTyping();
}

void JobPanel::startSearch()
{
    search_->setFocus();
    search_->selectAll();
}

QLayout* JobPanel::makeHeader()
{
    kind_ = new QComboBox;
    kind_->setAccessibleName("Kind of job");
    for (const JobKind* kind : document_.kinds()) {
        kind_->addItem(nameOf(*kind));
        kind_->setItemData(kind_->count() - 1, plainTip(qString(kind->summary)), Qt::ToolTipRole);
    }
    connect(kind_, &QComboBox::currentIndexChanged, this, [this](int index) {
        document_.setKind(*document_.kinds().at(static_cast<std::size_t>(index)));
    });

    search_ = new QLineEdit;
    search_->setPlaceholderText("Search");
    search_->setAccessibleName("Search the parameters");
    search_->setClearButtonEnabled(true);
    connect(search_, &QLineEdit::textChanged, form_, &Form::search);

    QToolButton* reset = flatButton("Reset", "Reset the job to how it was opened");
    connect(reset, &QToolButton::clicked, &document_, &JobDocument::reset);
    QToolButton* toml = flatButton("TOML", "Show the job as TOML, with its command line");
    toml->setCheckable(true);
    connect(toml, &QToolButton::toggled, this, [this](bool on) {
        commitTyping();
        pages_->setCurrentIndex(on ? 1 : 0);
        search_->setEnabled(!on);
    });

    QHBoxLayout* header = rowLayout(nullptr, 4);
    header->setContentsMargins(12, 8, 10, 8);
    header->addWidget(kind_);
    header->addWidget(search_, 1);
    header->addWidget(reset);
    header->addWidget(toml);
    kind_->setHidden(kind_->count() == 1);
    return header;
}

QWidget* JobPanel::makeFooter()
{
    problem_ = messageLabel("error");
    problem_->setObjectName("problem");
    cost_ = new ElidedLabel;
    cost_->setObjectName("cost");
    advice_ = messageLabel("muted");

    auto* preview = new QPushButton("Preview");
    preview->setToolTip("Compute the job without saving a result (Ctrl+Shift+Enter)");
    auto* run = new QPushButton("Run");
    run->setToolTip("Compute the job and save its result (Ctrl+Enter)");
    setLook(*run, "primary");
    stop_ = new QPushButton("Stop");
    stop_->setToolTip("Stop what is being drawn (Ctrl+.)");
    connect(preview, &QPushButton::clicked, this, &JobPanel::previewRequested);
    connect(run, &QPushButton::clicked, this, &JobPanel::runRequested);
    connect(stop_, &QPushButton::clicked, &session_, &JobSession::stop);
    for (QPushButton* button : {stop_, preview, run}) {
        button->setFocusPolicy(Qt::TabFocus); // after a click, Space should play and not run again
    }
    QHBoxLayout* buttons = rowLayout(nullptr, 6);
    buttons->addWidget(stop_, 2);
    buttons->addWidget(preview, 2);
    buttons->addWidget(run, 3);

    auto* footer = new QFrame;
    setLook(*footer, "footer");
    QVBoxLayout* layout = columnLayout(footer, 6);
    layout->setContentsMargins(12, 8, 10, 10);
    layout->addWidget(problem_);
    layout->addWidget(advice_);
    layout->addWidget(cost_);
    layout->addLayout(buttons);
    return footer;
}

void JobPanel::refresh()
{
    const auto& kinds = document_.kinds();
    const QSignalBlocker quiet(kind_);
    kind_->setCurrentIndex(
        static_cast<int>(std::ranges::find(kinds, &document_.kind()) - kinds.begin()));

    const std::optional<Problem>& problem = document_.problem();
    const bool inForm = form_->showsProblem() && pages_->currentWidget() == form_;
    QString fault = session_.failure();
    if (problem && !inForm) {
        fault =
            problem->key.empty() ? problem->reason : qString(problem->key) + ": " + problem->reason;
    }
    setMessage(*problem_, fault.isEmpty() ? fault : "⚠ " + fault);

    const std::optional<Estimate>& estimate = session_.estimate();
    QString cost = session_.estimating() ? "Estimating the cost…" : "No estimate of the cost";
    if (problem) {
        cost = inForm ? "⚠ Check " + qString(problem->key) : "This job cannot run as it is";
    } else if (estimate) {
        cost = describeCost(*estimate);
    }
    cost_->setText(cost);
    setLook(*cost_, problem && inForm ? "error" : "muted");
    setMessage(*advice_, estimate ? qString(estimate->advice) : QString());
    stop_->setEnabled(session_.busy() || session_.reading());
}

} // namespace trigon::app
