#include "app/correlate/compare_button.hpp"

#include "app/correlate/slop_report.hpp"
#include "app/file_chooser.hpp"
#include "app/jobs/job_files.hpp"
#include "app/jobs/run_list.hpp"
#include "app/session/moved_files.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <QMenu>

namespace trigon::app::correlate {
namespace {

constexpr double usualSlop = 0.05;

/// An ampersand would otherwise mark a shortcut.
QString menuText(QString text)
{
    return text.replace('&', "&&");
}

} // namespace

CompareButton::CompareButton(Study& study, Workbench workbench, const JobDocument& document)
    : study_(study), workbench_(workbench), document_(document)
{
    setText("Compare ▾");
    setAccessibleName("Compare");
    setStyleSheet("QToolButton::menu-indicator { image: none; }");
    setToolTip("Draw other results over these curves");
    setLook(*this, "flat");
    setPopupMode(InstantPopup);
    setMenu(new QMenu(this));
    connect(menu(), &QMenu::aboutToShow, this, &CompareButton::fillMenu);
    views::remember(
        *this, "comparison",
        [this] {
            Value files;
            for (const std::filesystem::path& result : compared()) {
                files.append(Value::Table{{"file", result.string()}});
            }
            return files;
        },
        [this](const Value& files) { compareOnly(files.list()); });
}

std::set<std::filesystem::path> CompareButton::compared() const
{
    std::set<std::filesystem::path> results = reading_;
    for (const Comparison& comparison : study_.allComparisons()) {
        results.insert(comparison.result);
    }
    return results;
}

void CompareButton::compareOnly(const Value::List& files)
{
    std::set<std::filesystem::path> unwanted = compared();
    for (const Value& entry : files) {
        const std::filesystem::path result = entry["file"].text();
        if (unwanted.erase(result) > 0) {
            continue;
        }
        const auto& runs = workbench_.runs.runs();
        if (const auto run = std::ranges::find(runs, result, &Run::result); run != runs.end()) {
            compareWithRun(**run);
        } else if (!isMissing(result)) {
            compareWithFile(result);
        }
    }
    for (const std::filesystem::path& result : unwanted) {
        reading_.erase(result);
        study_.dropComparison(result);
    }
}

void CompareButton::fillMenu()
{
    menu()->clear();
    const Measurement& shown = study_.measurement();
    for (const Comparison* comparison : study_.comparisons()) {
        QAction* action = menu()->addAction(
            menuText(comparison->name), this,
            [this, result = comparison->result] { study_.dropComparison(result); });
        action->setCheckable(true);
        action->setChecked(true);
    }
    for (Run* run : workbench_.runs.runs()) {
        const bool usable = run->running() || run->state() == Run::State::Done;
        const bool alike = run->job().kind == shown.job().kind &&
                           run->job().values["mode"] == shown.job().values["mode"];
        if (usable && alike && run->result() != study_.result() &&
            !study_.isCompared(run->result())) {
            menu()
                ->addAction(menuText(run->name()), this, [this, run] { compareWithRun(*run); })
                ->setCheckable(true);
        }
    }
    menu()->addSeparator();
    menu()->addAction("With a result file…", this, &CompareButton::chooseFile);
    if (study_.hasValues() && shown.subject() != Subject::Multipoles) {
        const double slop = slopOf(shown.job()) == 0 ? usualSlop : 0;
        menu()->addAction(slop == 0 ? "With an exact count"
                                    : QString("With a count at slop %1").arg(slop),
                          this, [this, slop] { runAndCompare(slop); });
    }
}

void CompareButton::compareWithRun(Run& run)
{
    const QString name = run.name();
    if (!run.running()) {
        compareWithFile(run.result(), name);
        return;
    }
    study_.compare({run.result(), name, {run.job(), run.frame().value_or(Frame())}});
    connect(&run, &Run::frameArrived, this, [this, &run, name](const Frame& frame) {
        if (study_.isCompared(run.result())) {
            study_.compare({run.result(), name, {run.job(), frame}});
        }
    });
    connect(&run, &Run::ended, this, [this, &run] {
        if (run.state() != Run::State::Done) {
            study_.dropComparison(run.result());
        }
    });
}

void CompareButton::runAndCompare(double slop)
{
    const QString title = slop == 0 ? "exact" : QString("slop %1").arg(slop);
    compareWithRun(workbench_.runs.start(withSlop(study_.measurement().job(), slop), title,
                                         workbench_.runs.freshResult(document_)));
}

void CompareButton::chooseFile()
{
    const std::filesystem::path folder =
        study_.result().empty() ? resultsFolder() : study_.result().parent_path();
    chooseFileToOpen(*this,
                     {"Compare with a Result", "Results (*.h5 *.hdf5);;All files (*)", folder},
                     [this](const std::filesystem::path& file) { compareWithFile(file); });
}

void CompareButton::compareWithFile(const std::filesystem::path& result, const QString& name)
{
    const Request* request = workbench_.engine.read(result, {}, this);
    reading_.insert(result);
    connect(request, &Request::failed, this, [this, result](const Failure& failure) {
        reading_.erase(result);
        emit failed(failure.message);
    });
    connect(request, &Request::done, this, [this, result, name](const Frame& frame) {
        if (reading_.erase(result) == 0) {
            return;
        }
        try {
            take(result, name.isEmpty() ? qString(result.stem().string()) : name, frame);
        } catch (const Error& error) {
            emit failed(QString("%1 cannot be compared. %2")
                            .arg(qString(result.filename().string()), error.what()));
        }
    });
}

void CompareButton::take(const std::filesystem::path& result, const QString& name,
                         const Frame& frame)
{
    const Job job = jobOfResult(result, frame.attributes, document_.kinds());
    const auto alike = [&](const Job& other) {
        return other.kind == job.kind && other.values["mode"] == job.values["mode"];
    };
    if (!alike(study_.measurement().job()) && !(document_.job() && alike(*document_.job()))) {
        throw Error("It is not a result of the same kind of job, in the same mode.");
    }
    study_.compare({result, name, {job, frame}});
}

} // namespace trigon::app::correlate
