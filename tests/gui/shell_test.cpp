#include "app/jobs/job_files.hpp"
#include "app/jobs/job_session.hpp"
#include "app/shell/appearance.hpp"
#include "gui/probe.hpp"
#include "support/registry.hpp"
#include "views/theme.hpp"

#include <QAbstractButton>
#include <QClipboard>
#include <QLineEdit>

namespace trigon::test {
namespace {

using State = app::Run::State;

bool showsCurrentJob(const app::Workspace& workspace)
{
    return eventually([&] {
        const std::optional<Job>& job = workspace.document().job();
        return !workspace.busy() && job && workspace.shownJob() &&
               app::sameJob(*workspace.shownJob(), *job);
    });
}

class ShellTest : public QObject {
    Q_OBJECT
private slots:
    void cheapJobsFollowTheirParameters()
    {
        Driver driver(probeWorkspace());
        const app::Workspace& workspace = driver.openJob(quickJob);
        std::size_t bins = 0;
        connect(&workspace, &app::Workspace::frameShown, this,
                [&](const Frame& frame) { bins = frame.at("counts/DD").size(); });
        QVERIFY(showsCurrentJob(workspace));
        QCOMPARE(bins, 4);
        type(workspace, "bins.r.count", "7");
        QVERIFY(findWidget(workspace, "stale") != nullptr);
        QVERIFY(showsCurrentJob(workspace));
        QCOMPARE(bins, 7);
        QVERIFY(findWidget(workspace, "stale") == nullptr);
        dragSlider(workspace, "box", 0.5);
        QVERIFY(showsCurrentJob(workspace));
        QCOMPARE(workspace.shownJob()->values["box"].number(), 150.0);
        QVERIFY(driver.window().runs().runs().empty());
    }

    void resultsAreKeptAndReopen()
    {
        Driver driver(probeWorkspace());
        driver.openJob(quickJob);
        QCOMPARE(driver.runToEnd(), "done");
        const std::filesystem::path first = driver.lastRun().result();
        QCOMPARE(first, driver.scratch() / "job.h5");
        type(driver.workspace(), "bins.r.count", "9");
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(driver.lastRun().result(), driver.scratch() / "job-2.h5");

        click(driver.window(), "Show all jobs and the log");
        click(driver.window(), "Show job #1");
        QVERIFY(eventually([&] { return driver.workspace().shownResult() == first; }));
        QVERIFY(findWidget(driver.workspace(), "stale") != nullptr);
        driver.saveScreenshot("jobs");
        click(driver.window(), "Restore the parameters of job #1");
        QVERIFY(showsCurrentJob(driver.workspace()));
        QCOMPARE(driver.workspace().document().value("bins.r.count").integer(), 4);

        driver.reopen();
        driver.saveScreenshot("start-recent");
        click(driver.window(), "job-2.h5");
        QVERIFY(eventually([&] { return driver.window().currentWorkspace() != nullptr; }));
        QVERIFY(showsCurrentJob(driver.workspace()));
        QCOMPARE(driver.workspace().document().value("bins.r.count").integer(), 9);
    }

    void theKeyboardRunsWhatIsStillBeingTyped()
    {
        Driver driver(probeWorkspace());
        QTest::keyClick(&driver.window(), Qt::Key_1, Qt::ControlModifier);
        choose(driver.workspace(), "Kind of job", "Pairs");
        QCOMPARE(driver.workspace().document().value("box").number(), 250.0);
        QWidget* count = findWidget(driver.workspace(), "data.count")->findChild<QLineEdit*>();
        count->setFocus();
        QTest::keyClick(count, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(count, "123");
        QTest::keyClick(count, Qt::Key_Return, Qt::ControlModifier);
        QCOMPARE(driver.lastRun().job().values.at("data.count").integer(), 123);
        QCOMPARE(driver.lastRun().result().parent_path(), app::resultsFolder());
        QTest::keyClick(count, Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(driver.workspace().document().value("data.count").integer(), 20000);
    }

    void theCopiedCommandHasTheLauncher()
    {
        Driver driver(probeWorkspace());
        driver.openJob(quickJob);
        const auto command = [&] {
            trigger(driver.window(), "Copy as Command");
            return QApplication::clipboard()->text();
        };
        const QString rest = QString::fromStdString(
            " run " + (driver.scratch() / "job.toml").string() + " -o job.result.h5");
        QCOMPARE(command(), "trigon-engine" + rest);
        driver.window().engine().setPlace({.ranks = 3});
        choose(driver.window(), "Device", "cpu");
        QCOMPARE(command(), "mpirun -np 3 trigon-engine" + rest + " --device cpu");
    }

    void aTrialMadeBesideARunIsMadeAgain()
    {
        Driver driver(probeWorkspace());
        choose(driver.window(), "Device", "cpu");
        app::Workspace& workspace = driver.openJob(endlessJob);
        workspace.run();
        const auto* session = workspace.document().findChild<app::JobSession*>();
        QVERIFY(eventually([&] { return session->estimate() && !session->estimating(); }));
        bool again = false;
        const QObject scope;
        connect(&driver.window().runs(), &app::RunList::ended, &scope,
                [&] { again = session->estimating(); });
        driver.lastRun().cancel();
        QVERIFY(eventually([&] { return !driver.lastRun().running(); }));
        QVERIFY(again);
    }

    void runsOutliveTheWindow()
    {
        Driver driver(probeWorkspace());
        choose(driver.window(), "Device", "cpu");
        driver.openJob(endlessJob).run();
        QVERIFY(eventually([&] { return driver.lastRun().frame().has_value(); }));
        QVERIFY(!driver.window().close());
        driver.saveScreenshot("closing");
        click(driver.window(), "Keep Running");
        QVERIFY(eventually([&] { return !driver.window().isVisible(); }));

        driver.reopen();
        click(driver.window(), "Show job #1");
        QVERIFY(eventually([&] { return driver.workspace().shownJob().has_value(); }));
        QVERIFY(driver.lastRun().running());
        QVERIFY(!driver.window().close());
        click(driver.window(), "Stop Jobs");
        QVERIFY(eventually([&] { return !driver.window().isVisible(); }));
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Cancelled; }));
        driver.reopen();
        QVERIFY(driver.window().runs().runs().empty());
    }

    void explainsWhatItCannotOpen_data()
    {
        QTest::addColumn<QByteArray>("content");
        QTest::addColumn<QString>("words");
        QTest::newRow("syntax") << QByteArray("kind = 'pairs'\nbox = = 1") << "job.toml:2";
        QTest::newRow("typo") << QByteArray("kind = 'pair'") << "Did you mean";
        QTest::newRow("no kind") << QByteArray("name = 'cargo'") << "no Trigon job";
        QTest::newRow("newer") << QByteArray("trigon_format = 9\nkind = 'x'") << "Update Trigon";
    }

    void explainsWhatItCannotOpen()
    {
        QFETCH(QByteArray, content);
        QFETCH(QString, words);
        Driver driver(probeWorkspace());
        driver.window().open(driver.scratch().write("job.toml", content.toStdString()));
        QVERIFY2(driver.window().notice().contains(words), qPrintable(driver.window().notice()));
        click(driver.window(), "Dismiss");
        QCOMPARE(driver.window().notice(), "");
    }

    void theThemeReachesEveryWidget()
    {
        Driver driver(probeWorkspace());
        driver.openJob(quickJob);
        for (const auto choice : {app::ThemeChoice::Dark, app::ThemeChoice::Light}) {
            app::chooseTheme(choice);
            QCoreApplication::processEvents();
            for (const QWidget* widget : driver.workspace().findChildren<QWidget*>()) {
                if (widget->property("look") != "primary") {
                    QVERIFY2(views::themeOf(*widget).dark == (choice == app::ThemeChoice::Dark),
                             widget->metaObject()->className());
                }
            }
        }
    }

    void fitsASmallScreen()
    {
        Driver driver(probeWorkspace());
        driver.window().showWorkspace("triplets");
        QVERIFY(driver.window().minimumSizeHint().width() < 1366);
        driver.saveScreenshot("form");
    }
};

const bool registered = registerTest<ShellTest>();

} // namespace
} // namespace trigon::test

#include "shell_test.moc"
