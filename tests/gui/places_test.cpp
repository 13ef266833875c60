#include "app/client/shipment.hpp"
#include "core/toml.hpp"
#include "correlation/job.hpp"
#include "gui/probe.hpp"
#include "support/registry.hpp"

#include <QSpinBox>

namespace trigon::test {
namespace {

namespace fs = std::filesystem;

/// What the "On:" menu does without a host to talk to.
class PlacesTest : public QObject {
    Q_OBJECT
private slots:
    void runsWithSeveralRanks()
    {
        Driver driver(probeWorkspace());
        driver.openJob(quickJob);
        QCOMPARE(driver.runToEnd(), "done");
        const std::vector<double> alone = driver.lastRun().frame()->at("counts/DD").toDoubles();

        choose(driver.window(), "Machine", "This machine, MPI");
        type(driver.window(), "Ranks", "3");
        QCOMPARE(driver.runToEnd(), "done");
        QCOMPARE(driver.lastRun().frame()->at("counts/DD").toDoubles(), alone);
        QVERIFY2(driver.lastRun().log().join(' ').contains("3 ranks"),
                 qPrintable(driver.lastRun().log().join('\n')));
        QCOMPARE(QDir(driver.scratch().path()).entryList({"job-2*"}), {"job-2.h5"});

        const app::Run& run = *driver.openJob(endlessJob).run();
        QVERIFY(eventually([&] { return run.frame().has_value(); }));
        driver.saveScreenshot("ranks");
        click(driver.window(), "Cancel job #3");
        QVERIFY(eventually([&] { return !run.running(); }));
        QCOMPARE(run.describe(), "Cancelled");
    }

    void aPathCannotNameAHostThatIsNotSaved()
    {
        const Driver driver(probeWorkspace());
        const QSignalSpy failed(driver.window().engine().read("/ssh:-V/a.h5", {}, this),
                                &app::Request::failed);
        QVERIFY(eventually([&] { return !failed.isEmpty(); }));
        QVERIFY(
            failed.front().front().value<app::Failure>().message.startsWith("No host is saved"));
    }

    void namesPathsOnHosts()
    {
        for (const fs::path path : {"/scratch/a b.h5", "~/a.h5", "~", "/"}) {
            const fs::path remote = app::remotePath("my host", path).lexically_normal();
            QCOMPARE(app::hostOf(remote), "my host");
            QCOMPARE(app::pathOnHost(remote), path);
        }
        QCOMPARE(app::remotePath({}, "/a"), "/a");
        QCOMPARE(app::hostOf("/a/ssh:b"), "");
    }

    void splitsWordsAndExpandsNothing()
    {
        QCOMPARE(app::splitWords(" srun  -J 'a \"b' --x=\"$HOME `c`\"; '' "),
                 QStringList({"srun", "-J", "a \"b", "--x=$HOME `c`;", ""}));
    }

    void shipsEveryPartOfASnapshot()
    {
        Scratch scratch;
        for (const char* name : {"snap.0.hdf5", "snap.1.hdf5", "snap.old.hdf5", "other.2.hdf5"}) {
            scratch.write(name, "");
        }
        const Value header = Value::Table{
            {"job",
             parseToml("kind = 'pairs'\ndata.file = 'snap.0.hdf5'\nrandoms.file = '/big/r'")},
            {"directory", scratch.path().string()}};
        app::Host host;
        const auto pack = [&] {
            return app::pack(header, host, "/home/me", {&correlation::pairsKind()});
        };
        const app::Shipment shipment = pack();
        QCOMPARE(shipment.header["job"], header["job"]);
        const fs::path directory = shipment.header["directory"].text();
        QVERIFY(directory.string().starts_with("/home/me/trigon/inputs/"));
        QCOMPARE(shipment.files.size(), 2U);
        QCOMPARE(shipment.files.at(scratch / "snap.1.hdf5"), directory / "snap.1.hdf5");

        host.sendsInputs = false;
        QVERIFY(pack().files.empty());
        QCOMPARE(pack().header.at("job.data.file").text(), (scratch / "snap.0.hdf5").string());
    }
};

const bool registered = registerTest<PlacesTest>();

} // namespace
} // namespace trigon::test

#include "places_test.moc"
