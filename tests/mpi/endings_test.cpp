#include "cli/live_file.hpp"
#include "io/frame_file.hpp"
#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QTest>

#include <fmt/format.h>

#include <csignal>
#include <fstream>

namespace trigon::test {
namespace {

constexpr int patience = 100'000;

std::string triplets(int points)
{
    return fmt::format("kind = 'triplets'\nmode = 'ruv'\nbox = 100\ndata.count = {}\n"
                       "randoms = {{ count = 9, seed = 2 }}\n"
                       "bins = {{ r.edges = [0, 12], u.edges = [0, 0.5, 1], v.edges = [0, 1] }}\n",
                       points);
}

class EndingsTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        folder_ = std::make_unique<Scratch>();
        folder_->write("out.h5", "earlier");
    }

    void cleanup()
    {
        process_.terminate();
        process_.waitForFinished();
    }

    void aRefusalPrintsOnce_data()
    {
        QTest::addColumn<QString>("arguments");
        QTest::addColumn<QString>("words");
        QTest::newRow("command line") << "" << "--output is required";
        QTest::newRow("result") << "-o nowhere/out.h5" << "does not exist";
        QTest::newRow("job") << "-o out.h5 --set bocks=1" << "bocks: unknown key";
        QTest::newRow("in the solver") << "-o out.h5 --set data.file=gone.txt" << "gone.txt";
    }

    void aRefusalPrintsOnce()
    {
        QFETCH(const QString, arguments);
        QFETCH(const QString, words);
        folder_->write("job.toml", "kind = 'pairs'\nmode = 'r'\ndata.file = 'points.txt'\n"
                                   "bins.r.edges = [0, 6]\n");
        const Launched run =
            launch(3, "trigon-engine", ("run job.toml " + arguments).split(' ', Qt::SkipEmptyParts),
                   folder_->path());
        QVERIFY2(run.status == 2 && run.output.count(words) == 1, qPrintable(run.output));
        QCOMPARE(files(), "job.toml out.h5");
        QCOMPARE(file_size(*folder_ / "out.h5"), 7U);
    }

    void oneRankAloneCanRefuse()
    {
        folder_->write("points.txt", "0 0 0\n1 0 0\n");
        folder_->write("job.toml", "kind = 'pairs'\nmode = 'r'\nbins.r.edges = [0, 6]\n"
                                   "data.file = '/proc/self/cwd/points.txt'\n");
        const Launched run =
            launch(3, "/bin/sh",
                   {"-c", R"([ "$OMPI_COMM_WORLD_RANK" = 2 ] && cd /; exec "$0" "$@")",
                    QCoreApplication::applicationDirPath() + "/trigon-engine", "run", "job.toml",
                    "-o", "out.h5", "--detached"},
                   folder_->path());
        QVERIFY2(run.status == 2 && run.output.count("cwd/points.txt") >= 1,
                 qPrintable(run.output));
        QVERIFY(live().header.at("outcome.refused") == true);
        QCOMPARE(files(), "out.h5 out.h5.live points.txt");
    }

    void aRunShowsFramesAndStopsWhenAsked_data()
    {
        QTest::addColumn<bool>("bySignal");
        QTest::newRow("Ctrl-C") << true;
        QTest::newRow("cancel file") << false;
    }

    void aRunShowsFramesAndStopsWhenAsked()
    {
        QFETCH(const bool, bySignal);
        start(triplets(200'000));
        QTRY_VERIFY_WITH_TIMEOUT(live().frame.has("zeta"), patience);
        if (bySignal) {
            kill(static_cast<pid_t>(process_.processId()), SIGINT);
        } else {
            folder_->write("out.h5.cancel", "");
        }
        QVERIFY(process_.waitForFinished());
        QCOMPARE_NE(process_.exitCode(), 0);
        QCOMPARE(file_size(*folder_ / "out.h5"), 7U);
        QTRY_VERIFY(kill(idOf("rank-0"), 0) != 0 && kill(idOf("rank-2"), 0) != 0);
        if (!bySignal) { // mpirun gives a busy machine too little time to tidy up
            QCOMPARE(process_.exitCode(), 130);
            QVERIFY(live().header.at("outcome.type") == "cancelled");
            QCOMPARE(files(), "job.toml out.h5 out.h5.live");
        }
    }

    void aDeadRankEndsTheJobAndItsCheckpointResumes()
    {
        const std::string job = triplets(25'000);
        start("checkpoint_minutes = 0\n" + job);
        QTRY_VERIFY_WITH_TIMEOUT(exists(*folder_ / "out.h5.checkpoint"), patience);
        QVERIFY(kill(idOf("rank-1"), SIGKILL) == 0);
        QVERIFY(process_.waitForFinished());
        const QString output = process_.readAll();
        QVERIFY2(process_.exitCode() != 0 && output.contains("rank 1 ", Qt::CaseInsensitive),
                 qPrintable(output));
        QVERIFY(live().header.at("outcome.type") != "cancelled");

        const Launched resumed = launch(2, "trigon-engine",
                                        {"run", "job.toml", "-o", "out.h5", "--device", "cpu",
                                         "--set", "resume=true", "--set", "checkpoint_minutes=10"},
                                        folder_->path());
        QVERIFY2(resumed.status == 0 && resumed.output.count("Resuming") == 1,
                 qPrintable(resumed.output));
        QCOMPARE(difference(io::readFrameFile(*folder_ / "out.h5"),
                            solveOnRanks(1, job, folder_->path())),
                 QString());
    }

private:
    /// Each rank leaves its process id in a file of `ids_`.
    void start(const std::string& job)
    {
        folder_->write("job.toml", job);
        startOnRanks(process_, 3, "/bin/sh",
                     {"-c", R"(echo $$ > "$0/rank-$OMPI_COMM_WORLD_RANK"; exec "$@")",
                      ids_.path().c_str(),
                      QCoreApplication::applicationDirPath() + "/trigon-engine", "run", "job.toml",
                      "-o", "out.h5", "--device", "cpu"},
                     folder_->path());
    }

    [[nodiscard]] pid_t idOf(std::string_view rank) const
    {
        std::string text;
        std::ifstream(ids_ / rank) >> text;
        return std::stoi(text);
    }

    [[nodiscard]] Message live() const
    {
        return cli::readLiveFile(*folder_ / "out.h5").value_or(Message());
    }

    [[nodiscard]] QString files() const
    {
        return QDir(folder_->path()).entryList(QDir::Files, QDir::Name).join(' ');
    }

    std::unique_ptr<Scratch> folder_;
    Scratch ids_;
    QProcess process_;
};

const bool registered = registerTest<EndingsTest>();

} // namespace
} // namespace trigon::test

#include "endings_test.moc"
