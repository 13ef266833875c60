#include "gui/probe.hpp"
#include "support/registry.hpp"
#include "views/histogram_view.hpp"

#include <QImage>
#include <QProcess>

#include <csignal>
#include <numeric>
#include <set>

namespace trigon::test {
namespace {

using State = app::Run::State;

/// Notes the numbers of triangles in the frames that a workspace draws.
class Tally : public QObject {
public:
    explicit Tally(const app::Workspace& workspace)
    {
        connect(&workspace, &app::Workspace::frameShown, this, [this](const Frame& frame) {
            const std::vector<double> counts = frame.at("counts/DDD").toDoubles();
            totals_.insert(std::accumulate(counts.begin(), counts.end(), 0.0));
            shape = frame.at("counts/DDD").shape();
        });
    }

    /// Waits for two more frames that differ and are not empty.
    [[nodiscard]] bool grows()
    {
        totals_ = {0};
        return eventually([this] { return totals_.size() > 2; });
    }

    Array::Shape shape;

private:
    std::set<double> totals_;
};

bool killProcess(qint64 pid)
{
    return pid > 0 && kill(static_cast<pid_t>(pid), SIGKILL) == 0;
}

/// The product as it ships: the real workspaces and the real engine.
class WindowTest : public QObject {
    Q_OBJECT
private slots:
    void drawsARunAndSurvivesTheEngine()
    {
        Driver driver;
        choose(driver.window(), "Device", "cpu");
        const app::Workspace& workspace = driver.openJob(endlessJob);
        Tally tally(workspace);
        type(workspace, "bins.s.count", "5");
        type(workspace, "bins.theta.count", "9");
        click(workspace, "Run");
        QVERIFY(tally.grows());
        QCOMPARE(tally.shape, Array::Shape({5, 4, 9}));
        QVERIFY(findWidget(workspace, "partial") != nullptr);
        auto* histogram = workspace.findChild<views::HistogramView*>();
        QVERIFY(histogram->isVisible() && !histogram->isEmpty());
        QVERIFY(countColours(*histogram) > 500);
        driver.saveScreenshot("running");

        click(driver.window(), "Cancel job #1");
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Cancelled; }));
        QVERIFY(!exists(driver.lastRun().result()));

        // The run goes on without the worker that started it.
        click(workspace, "Run");
        QVERIFY(tally.grows());
        QVERIFY(killProcess(driver.window().engine().workerPid()));
        QVERIFY(eventually([&] { return driver.window().notice().contains("SIGKILL"); }));
        QVERIFY(tally.grows());
        QVERIFY(driver.lastRun().running());

        QVERIFY(killProcess(driver.lastRun().status().pid));
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Failed; }));
        QVERIFY(driver.window().notice().startsWith("Job #2 failed"));
        driver.saveScreenshot("killed");

        type(workspace, "data.count", "2000");
        type(workspace, "randoms.count", "2000");
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(exists(driver.lastRun().result()));
        QVERIFY(findWidget(workspace, "partial") == nullptr);
        QVERIFY(findWidget(workspace, "stale") == nullptr);
    }

    void namesTheSignalThatKilledARun()
    {
        Driver driver(probeWorkspace());
        choose(driver.window(), "Device", "cpu");
        const app::Run& run = *driver.openJob(endlessJob).run();
        QVERIFY(eventually([&] { return run.status().pid > 0; }));
        QVERIFY(killProcess(run.status().pid));
        QVERIFY(eventually([&] { return !run.running(); }));
        QVERIFY2(run.describe().contains("signal 9"), qPrintable(run.describe()));
    }

    void everyExampleIsAValidJobWithACard()
    {
        Driver driver;
        driver.saveScreenshot("start");
        const std::vector<app::Example> examples = app::examples();
        QCOMPARE(examples.at(0).name, "cosmic-web");
        for (const app::Example& example : examples) {
            QVERIFY2(findWidget(driver.window(), example.name) != nullptr &&
                         !example.description.isEmpty() && !QImage(example.thumbnail()).isNull(),
                     qPrintable(example.name));
            for (const app::WorkspaceKind& workspace : app::workspaceKinds()) {
                for (const JobKind* kind : workspace.jobs) {
                    if (example.content["kind"] == kind->name) {
                        QVERIFY_THROWS_NO_EXCEPTION(
                            static_cast<void>(kind->accept(example.content, {})));
                    }
                }
            }
        }
        click(driver.window(), "cosmic-web");
        QVERIFY(eventually([&] { return driver.workspace().shownJob().has_value(); }));
        QCOMPARE(driver.lastRun().title(), "cosmic-web");
    }

    void takesAScreenshotFromTheCommandLine()
    {
        Scratch scratch;
        const QString picture = QString::fromStdString(scratch / "window.png");
        const QString job = QString::fromStdString(scratch.write("quick.toml", quickJob));
        QCOMPARE(QProcess::execute(QCoreApplication::applicationDirPath() + "/trigon",
                                   {job, "--run", "--screenshot", picture}),
                 0);
        QVERIFY(exists(scratch / "quick.h5"));
        QVERIFY(QImage(picture).width() > 800);
    }
};

const bool registered = registerTest<WindowTest>();

} // namespace
} // namespace trigon::test

#include "window_test.moc"
