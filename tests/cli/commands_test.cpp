#include "cli/job_help.hpp"
#include "cli/job_kinds.hpp"
#include "cli/live_file.hpp"
#include "core/toml.hpp"
#include "device/gpu.hpp"
#include "io/frame_file.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QCoreApplication>
#include <QFile>
#include <QProcess>
#include <QTest>

#include <csignal>

namespace trigon::test {
namespace {

constexpr std::string_view smallJob = "kind = 'pairs'\nmode = 'r'\ndata.file = 'points.txt'\n"
                                      "bins.r = { min = 0, max = 6, count = 2 }\n";
constexpr std::string_view endlessJob =
    "kind = 'triplets'\nmode = 'ruv'\nbox = 100\ndata.count = 300000\n"
    "randoms = { count = 9, seed = 2 }\n"
    "bins = { r.edges = [0, 25], u.edges = [0, 1], v.edges = [0, 1] }\n";

class CommandsTest : public QObject {
    Q_OBJECT
private slots:
    void init()
    {
        folder_ = std::make_unique<Scratch>();
        folder_->write("points.txt", "0 0 0\n1 0 0\n5 0 0\n");
        folder_->write("job.toml", smallJob);
        folder_->write("endless.toml", endlessJob);
    }

    void runWritesAResultAndNothingElse()
    {
        QCOMPARE(engine("run job.toml -o out.h5 --threads 1 --set bins.r.count=3 --set mode=r"), 0);
        const Frame result = io::readFrameFile(*folder_ / "out.h5");
        QVERIFY(result.at("counts/DD").toDoubles() == (std::vector<double>{1, 0, 2}));
        QCOMPARE(result.at("edges/r").units(), "Mpc/h");
        QVERIFY(parseToml(result.attributes["job"].text()).at("bins.r.count") == 3);
        QVERIFY(result.attributes["checksums"].text().ends_with("points.txt\n"));
        QCOMPARE(files(), 4);

        QCOMPARE(engine("inspect out.h5"), 0);
        QVERIFY(output_.contains("counts/DD"));
        QCOMPARE(engine("inspect points.txt"), 0);
        QVERIFY(output_.contains("rows = 3"));
        QCOMPARE(engine("estimate job.toml"), 0);
        QVERIFY(output_.contains("Time:"));
    }

    void refusalsLeaveEverythingAsItWas()
    {
        folder_->write("out.h5", "earlier");
        const std::vector<std::pair<QString, QString>> refusals{
            {"run job.toml -o out.h5 --set bins.r.cuont=3", "Did you mean \"count\""},
            {"run job.toml -o out.h5 --set data.file=gone.txt", "gone.txt"},
            {"run job.toml -o out.h5 --set kind=pears", "Did you mean \"pairs\""},
            {"run job.toml -o out.h5 --set mode", "KEY=VALUE"},
            {"run job.toml -o nowhere/out.h5", "does not exist"},
            {"run job.toml -o points.txt", "an input of the job"},
            {"run job.toml", "required"},
            {"merge job.toml -o out.h5", "no Trigon result"}};
        for (const auto& [command, words] : refusals) {
            QCOMPARE(engine(command), 2);
            QVERIFY2(output_.contains(words), qPrintable(output_));
        }
        QCOMPARE(files(), 4);
        QCOMPARE(file_size(*folder_ / "out.h5"), 7U);
    }

    void cudaWithoutAGpuIsAnError()
    {
        if (hasGpu()) {
            QSKIP("There is a GPU.");
        }
        QCOMPARE(engine("run job.toml -o out.h5 --device cuda"), 1);
        QVERIFY(!exists(*folder_ / "out.h5"));
    }

    void runsShowFramesAndStopWhenAsked_data()
    {
        QTest::addColumn<bool>("bySignal");
        QTest::newRow("SIGINT") << true;
        QTest::newRow("cancel file") << false;
    }

    void runsShowFramesAndStopWhenAsked()
    {
        QFETCH(bool, bySignal);
        const std::filesystem::path result = *folder_ / "out.h5";
        QProcess process;
        start(process, "run endless.toml -o out.h5 --device cpu --threads 1");
        QTRY_VERIFY_WITH_TIMEOUT(cli::readLiveFile(result).value_or(Message()).frame.has("zeta"),
                                 60'000);
        if (bySignal) {
            kill(static_cast<pid_t>(process.processId()), SIGINT);
        } else {
            folder_->write("out.h5.cancel", "");
        }
        QVERIFY(process.waitForFinished());
        QCOMPARE(process.exitCode(), 130);
        QVERIFY(cli::readLiveFile(result)->header.at("outcome.type") == "cancelled");
        QCOMPARE(files(), 4);
    }

    void aSecondRunLeavesTheFirstAlone()
    {
        QProcess first;
        start(first, "run endless.toml -o out.h5 --device cpu --threads 1");
        const std::filesystem::path result = *folder_ / "out.h5";
        QTRY_VERIFY_WITH_TIMEOUT(cli::readLiveFile(result).value_or(Message()).frame.has("zeta"),
                                 60'000);
        QCOMPARE(engine("run job.toml -o out.h5"), 2);
        QVERIFY2(output_.contains("Another run is writing"), qPrintable(output_));
        QVERIFY(exists(*folder_ / "out.h5.part"));
        first.kill();
        first.waitForFinished();
        QCOMPARE(engine("run job.toml -o out.h5"), 0);
    }

    void anotherJobsCheckpointIsRefused()
    {
        QProcess process;
        start(process,
              "run endless.toml -o out.h5 --device cpu --threads 1 --set checkpoint_minutes=0");
        QTRY_VERIFY_WITH_TIMEOUT(exists(*folder_ / "out.h5.checkpoint"), 60'000);
        process.kill();
        process.waitForFinished();
        QCOMPARE(engine("run job.toml -o out.h5 --set resume=true"), 2);
        QVERIFY(output_.contains("belongs to another job"));
    }

    void partsMerge()
    {
        QCOMPARE(engine("run job.toml -o 0.h5 --set part=[0,2]"), 0);
        QCOMPARE(engine("run job.toml -o 1.h5 --set part=[1,2]"), 0);
        QCOMPARE(engine("merge 1.h5 0.h5 -o out.h5"), 0);
        const Frame result = io::readFrameFile(*folder_ / "out.h5");
        QVERIFY(result.at("counts/DD").toDoubles() == (std::vector<double>{1, 2}));
        QVERIFY(parseToml(result.attributes["job"].text())["part"].isNull());

        folder_->write("points.txt", "0 0 0\n2 0 0\n5 0 0\n");
        QCOMPARE(engine("run job.toml -o 1.h5 --set part=[1,2]"), 0);
        QCOMPARE(engine("merge 0.h5 1.h5 -o out.h5"), 2);
        QVERIFY(output_.contains("differ in input files"));
    }

    void everyTemplateIsAValidJob()
    {
        for (const Solver* solver : cli::solvers()) {
            QCOMPARE(cli::acceptJob(parseToml(cli::jobTemplate(*solver->kind)), {}).kind,
                     solver->kind);
        }
    }

    void theReferencePageIsCurrent()
    {
        QFile page(TRIGON_SOURCE_DIR "/docs/jobs.md");
        QVERIFY(page.open(QIODevice::ReadOnly));
        QVERIFY2(page.readAll().toStdString() == cli::jobReference(),
                 "Renew it: ./run engine reference > docs/jobs.md");
    }

private:
    void start(QProcess& process, const QString& command)
    {
        process.setWorkingDirectory(folder_->path().c_str());
        process.setProcessChannelMode(QProcess::MergedChannels);
        process.start(QCoreApplication::applicationDirPath() + "/trigon-engine",
                      command.split(' '));
    }

    int engine(const QString& command)
    {
        QProcess process;
        start(process, command);
        process.waitForFinished();
        output_ = process.readAll();
        return process.exitCode();
    }

    [[nodiscard]] std::ptrdiff_t files() const
    {
        return std::ranges::distance(std::filesystem::directory_iterator(folder_->path()));
    }

    std::unique_ptr<Scratch> folder_;
    QString output_;
};

const bool registered = registerTest<CommandsTest>();

} // namespace
} // namespace trigon::test

#include "commands_test.moc"
