#include "io/file_content.hpp"
#include "io/frame_file.hpp"
#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

#include <csignal>

namespace trigon::test {
namespace {

/// Its result and its checkpoints take some hundred kilobytes.
constexpr std::string_view job =
    "kind = 'triplets'\nmode = 'ruv'\nbox = 100\ndata.count = 12000\n"
    "randoms = { count = 9, seed = 2 }\nbins.r = { min = 1, max = 12, count = 20 }\n"
    "bins.u = { min = 0, max = 1, count = 20 }\nbins.v = { min = 0, max = 1, count = 20 }\n";
constexpr auto command = "run job.toml -o out.h5 --device cpu";

/// A limit on the size of files fails a write as a full disk does.
class FullDiskTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        folder_.write("job.toml", job);
        QCOMPARE(launchLimited("-f unlimited", command, folder_.path()).status, 0);
        whole_ = io::readFrameFile(folder_ / "out.h5");
        result_ = io::readContent(folder_ / "out.h5");
    }

    void anEarlierResultStaysWhole_data()
    {
        QTest::addColumn<std::size_t>("kibibytes");
        // With less, OpenMP's runtime leaves an empty file in /dev/shm that crashes a later
        // process.
        QTest::newRow("hardly any room") << std::size_t{1};
        QTest::newRow("room for half") << result_.size() / 2048;
        QTest::newRow("room for nearly all") << result_.size() / 1024 - 1;
    }

    void anEarlierResultStaysWhole()
    {
        QFETCH(const std::size_t, kibibytes);
        const Launched run =
            launchLimited(QString("-f %1").arg(kibibytes), command, folder_.path());
        QVERIFY2(run.status == 1 && run.output.contains("Is the disk full"),
                 qPrintable(run.output));
        QVERIFY2(!run.output.contains("HDF5-DIAG"), qPrintable(run.output));
        QVERIFY(io::readContent(folder_ / "out.h5") == result_);
        QVERIFY(!exists(folder_ / "out.h5.part"));
    }

    void anEarlierSnapshotStaysWhole()
    {
        folder_.write(
            "box.toml",
            "kind = 'nbody'\noutput = { redshifts = [49], snapshots = true }\n"
            "cosmology = { omega_m = 0.3, omega_b = 0.05, h = 0.7, n_s = 1, sigma8 = 1 }\n"
            "initial = { box = 50, particles_per_side = 12, redshift = 49, seed = 1 }\n");
        const auto snapshot = folder_.write("box.h5.snapshot_000.hdf5", "earlier");
        const Launched run =
            launchLimited("-f 50", "run box.toml -o box.h5 --device cpu", folder_.path());
        QVERIFY2(run.status == 1 && run.output.contains("snapshot_000.hdf5. Is the disk full"),
                 qPrintable(run.output));
        QCOMPARE(io::readContent(snapshot), "earlier");
        QVERIFY(!exists(folder_ / "box.h5.snapshot_000.hdf5.part"));
    }

    void aCheckpointOutlivesCtrlCAKillAndAFullDisk()
    {
        const std::filesystem::path checkpoint = folder_ / "out.h5.checkpoint";
        const QString resume = command + QString(" --set resume=true --set checkpoint_minutes=0");
        for (const int signal : {SIGINT, SIGKILL}) {
            const auto stamp = [&] {
                std::error_code absent;
                return last_write_time(checkpoint, absent);
            };
            const auto before = stamp();
            QProcess process;
            startOnRanks(process, 1, "trigon-engine", resume.split(' '), folder_.path());
            while (stamp() == before) {
                QVERIFY2(!process.waitForFinished(1), process.readAll());
            }
            kill(static_cast<pid_t>(process.processId()), signal);
            QVERIFY(process.waitForFinished());
        }
        const std::string saved = io::readContent(checkpoint);
        QCOMPARE(launchLimited("-f 20", resume, folder_.path()).status, 1);
        QVERIFY(io::readContent(checkpoint) == saved);
        QVERIFY(io::readContent(folder_ / "out.h5") == result_);

        const Launched resumed = launchLimited("-f unlimited", resume, folder_.path());
        QVERIFY2(resumed.status == 0 && resumed.output.contains("Resuming"),
                 qPrintable(resumed.output));
        QCOMPARE(difference(io::readFrameFile(folder_ / "out.h5"), whole_), QString());
        QVERIFY(!exists(checkpoint));
    }

private:
    Scratch folder_;
    Frame whole_;
    std::string result_;
};

const bool registered = registerTest<FullDiskTest>();

} // namespace
} // namespace trigon::test

#include "full_disk_test.moc"
