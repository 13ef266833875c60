#include "app/client/host_connection.hpp"
#include "app/export/commands.hpp"
#include "app/export/exporter.hpp"
#include "app/strings.hpp"
#include "gui/probe.hpp"
#include "gui/ssh_server.hpp"
#include "io/frame_file.hpp"
#include "support/registry.hpp"

#include <QListWidget>

#include <fmt/format.h>

#include <csignal>
#include <random>

namespace trigon::test {
namespace {

namespace fs = std::filesystem;
using State = app::Run::State;

/// Larger than one piece of a transfer, and most of it outside the jobs' cut.
std::string catalog(unsigned seed)
{
    std::mt19937 random(seed);
    std::uniform_real_distribution<double> coordinate(0, 100);
    std::string text = "x,y,z\n";
    for (int row = 0; row < 50'000; ++row) {
        text +=
            fmt::format("{},{},{}\n", coordinate(random), coordinate(random), coordinate(random));
    }
    return text;
}

std::string pairsOf(const fs::path& file)
{
    return fmt::format("kind = 'pairs'\nmode = 'r'\nbox = 100.0\n"
                       "data = {{ file = '{}', cuts = [{{ column = 'x', max = 5.0 }}] }}\n"
                       "bins.r = {{ min = 0.0, max = 8.0, count = 4 }}\n",
                       file.string());
}

std::vector<double> countsOf(const app::Run& run)
{
    return run.frame()->at("counts/DD").toDoubles();
}

bool delivers(const app::Run& run)
{
    const QSignalSpy frames(&run, &app::Run::frameArrived);
    return eventually([&] { return frames.count() >= 2; });
}

std::vector<fs::path> filesNamed(const fs::path& folder, const std::string& name)
{
    std::vector<fs::path> found;
    for (const fs::path& path : fs::recursive_directory_iterator(folder)) {
        if (path.filename() == name) {
            found.push_back(path);
        }
    }
    return found;
}

/// The window against a host, through a real ssh and sshd.
class RemoteTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        if (!SshServer::installed()) {
            QSKIP("Install OpenSSH's client and server to test remote runs.");
        }
    }

    void savesAHostAfterTryingIt()
    {
        const SshServer server;
        const app::Host host = server.host();
        Driver driver;
        app::MainWindow& window = driver.window();
        choose(window, "Machine", "Hosts…");
        click(window, "Save");
        const auto verdict = [&] {
            return findWidget(window, "verdict")->property("text").toString();
        };
        QVERIFY(verdict().contains("needs a name"));

        type(window, "Options of ssh", host.sshOptions);
        type(window, "Engine", host.engine);
        type(window, "Folder", host.folder);
        type(window, "Address", host.address);
        QTest::keyClicks(findWidget(window, "Name"), host.name); // Enter would save it now
        click(window, "Test");
        QVERIFY2(eventually([&] { return verdict().startsWith("It works"); }),
                 qPrintable(verdict()));
        driver.saveScreenshot("hosts");
        click(window, "Save");
        QCOMPARE(app::savedHosts(), {host});

        choose(window, "Machine", "lab");
        QVERIFY(eventually([&] { return window.engine().info().has_value(); }));
        QCOMPARE(window.engine().info()->home, server.home());
        QVERIFY(filesNamed(server.home(), "pwned").empty());
    }

    void sendsInputsOnceAndFetchesTheResult()
    {
        const SshServer server;
        Driver driver(probeWorkspace());
        app::saveHosts({server.host()});
        const std::string name = "a $b; \"c\".csv";
        driver.scratch().write(name, catalog(1));
        driver.openJob(pairsOf(name));
        QCOMPARE(driver.runToEnd(), "done");
        const std::vector<double> here = countsOf(driver.lastRun());

        driver.window().engine().setPlace({"lab"});
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(countsOf(driver.lastRun()), here);
        QVERIFY(exists(server.home() / "my $runs" / driver.lastRun().result().filename()));
        const fs::path copy = filesNamed(server.home(), name).at(0);
        QCOMPARE(file_size(copy), file_size(driver.scratch() / name));

        click(driver.window(), "Fetch the result of job #2");
        const QPointer<QWidget> dialog = findWidget(driver.window(), "fetch");
        QVERIFY(eventually([&] { return dialog->findChild<QListWidget*>()->count() == 1; }));
        driver.saveScreenshot("fetch");
        click(*dialog, "Fetch");
        QVERIFY(eventually([&] { return dialog.isNull(); }));
        const Frame fetched =
            io::readFrameFile(driver.scratch().path() / driver.lastRun().result().filename());
        QCOMPARE(fetched.at("counts/DD").toDoubles(), here);

        // A copy that is sent again is a new file, so this second name would lose it.
        create_hard_link(copy, server.home() / "first");
        driver.window().saveSession(driver.scratch() / "work.trigon");
        driver.reopen();
        driver.window().open(driver.scratch() / "work.trigon");
        QVERIFY(eventually([&] { return app::isRemote(driver.workspace().shownResult()); }));
        choose(driver.window(), "Machine", "lab");
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(hard_link_count(copy), 2U);
        driver.scratch().write(name, catalog(2));
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(hard_link_count(copy), 1U);
        QVERIFY(countsOf(driver.lastRun()) != here);
    }

    void readsTheHostsOwnFiles()
    {
        const SshServer server;
        Driver driver(probeWorkspace());
        app::saveHosts({server.host()});
        rename(driver.scratch().write("own.csv", catalog(1)), server.home() / "own.csv");
        driver.window().engine().setPlace({"lab"});
        driver.openJob(pairsOf("~/own.csv"));
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(filesNamed(server.home(), "own.csv").size(), 1U);

        driver.openJob(pairsOf("/ssh:other/own.csv"));
        QVERIFY(driver.runToEnd().contains("lies on other"));
        driver.openJob(pairsOf("~/absent.csv"));
        QVERIFY(driver.runToEnd().contains("absent.csv"));
    }

    void aSimulationIsReplayedAndCorrelatedWhereItLies()
    {
        const SshServer server;
        Driver driver;
        app::MainWindow& window = driver.window();
        app::Host host = server.host();
        host.launcher = "mpirun -np 2 --oversubscribe --bind-to none --allow-run-as-root "
                        "--mca pml ob1 --mca btl self,sm";
        app::saveHosts({host});
        window.engine().setPlace({"lab"});
        driver.openJob(
            "kind = 'nbody'\noutput = { redshifts = [0], snapshots = true }\n"
            "cosmology = { omega_m = 0.3, h = 0.7, omega_b = 0.05, n_s = 1, sigma8 = 0.8 }\n"
            "initial = { box = 64, particles_per_side = 16, redshift = 9, seed = 3 }\n"
            "gravity.softening = 0.5\ntime.max_dlna = 0.2");
        QCOMPARE(driver.runToEnd(), "done");
        const fs::path name = driver.lastRun().result().filename();
        const auto shown = [&] { return findWidget(window, "shown redshift")->property("text"); };
        QVERIFY(eventually([&] { return shown() == "z = 0.00"; }));
        QVERIFY(eventually([&] {
            QTest::keyClick(findWidget(window, "Redshift"), Qt::Key_Home);
            return shown() == "z = 9.00";
        }));

        QVERIFY(app::commandFor(driver.workspace().document(), window.engine())
                    .startsWith("mpirun -np 2 --oversubscribe"));
        const fs::path movie = driver.scratch() / "movie";
        const QSignalSpy exported(
            &app::Exporter::of(driver.workspace())
                 .start({&onShow<views::View>(window, "Density slab")},
                        {.format = app::Format::Frames, .file = movie, .size = {200, 160}}),
            &app::ExportTask::ended);
        QVERIFY(eventually([&] { return !exported.isEmpty(); }));
        QVERIFY2(exists(movie), qPrintable(exported.front().back().toString()));
        QCOMPARE_GE(std::distance(fs::directory_iterator(movie), {}), 4);

        click(window, "Fetch the result of job #1");
        const QPointer<QWidget> dialog = findWidget(window, "fetch");
        const auto* list = dialog->findChild<QListWidget*>();
        QVERIFY(eventually([&] { return list->count() == 3; }));
        for (int row = 0; row < list->count(); ++row) {
            list->item(row)->setCheckState(Qt::Checked);
        }
        click(*dialog, "Fetch");
        QVERIFY(eventually([&] { return dialog.isNull(); }));
        QVERIFY(exists(driver.scratch() / (name.string() + ".snapshot_000.hdf5")));
        QVERIFY(!fs::is_empty(driver.scratch() / (name.string() + ".frames")));

        click(window, "Correlate this…");
        type(window, "How many", "600");
        QVERIFY(eventually([&] { return driver.lastRun().number() == 2; }));
        QVERIFY(eventually([&] { return !driver.lastRun().running(); }));
        QVERIFY2(driver.lastRun().describe().contains("2 ranks"),
                 qPrintable(driver.lastRun().describe()));
        QCOMPARE(driver.lastRun().frame()->at("norm/DDD").at(0), 600.0 * 599 * 598 / 6);
    }

    void aRunOutlivesTheConnectionAndTheWindow()
    {
        SshServer server;
        Driver driver;
        app::saveHosts({server.host()});
        driver.window().engine().setPlace({"lab"});
        const app::Run& run = *driver.openJob(endlessJob).run();
        QVERIFY(delivers(run));
        const qint64 pid = run.status().pid;
        driver.saveScreenshot("remote");

        server.stop();
        QCOMPARE(kill(static_cast<pid_t>(driver.window().engine().workerPid()), SIGKILL), 0);
        QVERIFY(eventually([&] { return driver.window().notice().contains("cannot be reached"); }));
        QVERIFY(eventually([&] { return run.describe() == "Reconnecting to lab"; }));
        driver.saveScreenshot("disconnected");
        server.start();
        QVERIFY(delivers(run));
        QCOMPARE(run.status().pid, pid);
        QCOMPARE(driver.window().notice(), "");

        driver.reopen();
        QVERIFY(delivers(driver.lastRun()));
        QCOMPARE(driver.lastRun().status().pid, pid);
        QCOMPARE(server.logins(), 3);
        click(driver.window(), "Cancel job #1");
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Cancelled; }));
    }

    /// The launcher returns at once, as `sbatch` does, and its job begins when "go" appears.
    void aQueuedRunIsFoundAgain()
    {
        const SshServer server;
        Driver driver(probeWorkspace());
        app::Host host = server.host();
        host.launcher =
            "sh -c 'echo \"Queued $0\"; for i in $(seq 600); do [ -e go ] && exec \"$@\"; "
            "sleep 0.1; done &' '$(touch pwned)'";
        app::saveHosts({host});
        driver.window().engine().setPlace({"lab"});
        const auto queued = [&] {
            return driver.lastRun().describe() == "Waiting to start: Queued $(touch pwned)";
        };
        driver.openJob(quickJob).run();
        QVERIFY(eventually(queued));
        driver.lastRun().cancel();
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Cancelled; }));

        driver.workspace().run();
        QVERIFY(eventually(queued));
        driver.reopen();
        QVERIFY(eventually(queued));
        create_directory(server.home() / "go");
        QVERIFY(eventually([&] { return driver.lastRun().state() == State::Done; }));
        QVERIFY(filesNamed(server.home(), "pwned").empty());
    }

    void saysWhatIsWrong_data()
    {
        QTest::addColumn<QString>("options");
        QTest::addColumn<QString>("engine");
        QTest::addColumn<QString>("launcher");
        QTest::addColumn<QString>("words");
        QTest::newRow("no key") << "-o PubkeyAuthentication=no" << "" << "" << "refused the login";
        QTest::newRow("unknown host") << "-o HostKeyAlias=stranger" << "" << "" << "does not trust";
        QTest::newRow("no engine") << "" << "~/absent" << "" << "\"~/absent\" did not start";
        QTest::newRow("no launcher") << "" << "" << "~/absent -n 2" << "Cannot start";
        QTest::newRow("failing launcher")
            << "" << "" << "sh -c 'echo No such partition; exit 1'" << "No such partition";
    }

    void saysWhatIsWrong()
    {
        QFETCH(QString, options);
        QFETCH(QString, engine);
        QFETCH(QString, launcher);
        QFETCH(QString, words);
        const SshServer server;
        Driver driver(probeWorkspace());
        app::Host host = server.host();
        host.sshOptions += ' ' + options;
        host.engine = engine.isEmpty() ? host.engine : engine;
        host.launcher = launcher;
        app::saveHosts({host});
        driver.window().engine().setPlace({"lab"});
        driver.openJob(quickJob);
        const QString outcome = driver.runToEnd();
        QVERIFY2(outcome.contains(words), qPrintable(outcome));
        driver.saveScreenshot(QTest::currentDataTag());

        app::saveHosts({server.host()});
        QCOMPARE(driver.runToEnd(), "done");
    }

    void givesUpOnALoginThatHangs()
    {
        const SshServer server;
        Scratch scratch;
        const fs::path script = scratch.write("prompt", "#!/bin/sh\nread answer\n");
        permissions(script, fs::perms::owner_all);
        app::Host host = server.host();
        host.engine = script.c_str();
        app::HostConnection connection(host, {}, std::chrono::seconds(1));
        const QSignalSpy died(&connection, &app::Connection::died);
        connection.open();
        QVERIFY(eventually([&] { return !died.isEmpty(); }));
        QVERIFY(died.front().front().toString().contains("did not answer"));
    }

    void attachesToARunFromATerminal_data()
    {
        QTest::addColumn<QString>("machine");
        QTest::newRow("here") << "This machine";
        QTest::newRow("on a host") << "lab";
    }

    void attachesToARunFromATerminal()
    {
        QFETCH(QString, machine);
        const SshServer server;
        Driver driver;
        app::saveHosts({server.host()});
        const fs::path result = server.home() / "batch.h5";
        QProcess terminal;
        terminal.start(app::EngineClient::localCommand().front(),
                       {"run", driver.scratch().write("batch.toml", endlessJob).c_str(), "-o",
                        result.c_str(), "--device", "cpu", "--threads", "1"});
        QVERIFY(eventually([&] { return exists(server.home() / "batch.h5.live"); }));

        trigger(driver.window(), "Attach to Run…");
        choose(driver.window(), "Machine of the run", machine);
        type(driver.window(), "Result", (server.home() / "absent.h5").c_str());
        QVERIFY(eventually([&] { return findWidget(driver.window(), "fault") != nullptr; }));
        type(driver.window(), "Result", server.home().c_str());
        auto* list = findWidget(driver.window(), "attach")->findChild<QListWidget*>();
        const auto runs = [&] { return list->findItems("batch.h5", Qt::MatchStartsWith); };
        QVERIFY(eventually([&] { return runs().size() == 1; }));
        list->setCurrentItem(runs().front());
        driver.saveScreenshot("attach");
        click(driver.window(), "Attach");

        QVERIFY(eventually([&] { return driver.window().runs().runningCount() == 1; }));
        QVERIFY(delivers(driver.lastRun()));
        QCOMPARE(driver.lastRun().status().pid, terminal.processId());
        QCOMPARE(driver.workspace().document().value("data.count"), Value(100'000));
        click(driver.window(), "Cancel job #1");
        QVERIFY(eventually([&] { return terminal.state() == QProcess::NotRunning; }));
        QCOMPARE(terminal.exitCode(), 130);
    }
};

const bool registered = registerTest<RemoteTest>();

} // namespace
} // namespace trigon::test

#include "remote_test.moc"
