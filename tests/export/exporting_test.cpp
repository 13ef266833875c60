#include "app/export/movie.hpp"
#include "export/readers.hpp"
#include "gui/driver.hpp"
#include "io/text_encoding.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"

#include <QClipboard>
#include <QDialog>
#include <QLabel>
#include <QProcess>
#include <QScopeGuard>
#include <QSlider>
#include <QSpinBox>
#include <QTimer>

namespace trigon::test {
namespace {

constexpr const char* triplets = "kind = 'triplets'\nmode = 'sqt'\nbox = 80.0\njackknife = 8\n"
                                 "data = { generate = 'cosmic_web', count = 1200 }\n"
                                 "randoms = { count = 1200, seed = 2 }\n"
                                 "bins.s = { min = 3.0, max = 7.0, count = 2 }\n"
                                 "bins.q = { min = 1.0, max = 2.0, count = 2 }\n"
                                 "bins.theta = { min = 0.0, max = 180.0, count = 6 }\n"
                                 "bins.xi_r = { min = 0.0, max = 22.0, count = 11 }\n";
constexpr const char* universe =
    "kind = 'nbody'\n"
    "cosmology = { omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, sigma8 = 0.9 }\n"
    "initial = { box = 24, particles_per_side = 16, redshift = 3, seed = 3 }\n"
    "gravity.softening = 0.2\ntime.max_dlna = 0.2\noutput.redshifts = [0]\n";

QDialog& openExport(const Driver& driver)
{
    QTest::keyClick(&driver.window(), Qt::Key_E, Qt::ControlModifier);
    auto* dialog = driver.workspace().findChild<QDialog*>();
    if (dialog == nullptr || !QTest::qWaitForWindowExposed(dialog)) {
        throw Error("The dialog did not open. " + driver.window().notice().toStdString());
    }
    return *dialog;
}

/// Enter in the file's field starts the export.
QString exportAs(const QDialog& dialog, const std::filesystem::path& file)
{
    type(dialog, "File", QString::fromStdString(file));
    const QLabel& outcome = *dialog.findChild<QLabel*>("outcome");
    // A movie takes thousands of turns of the event loop, between which `eventually` would sleep.
    QEventLoop loop;
    QTimer clock;
    QObject::connect(&clock, &QTimer::timeout, &loop, [&] {
        if (!outcome.text().isEmpty()) {
            loop.quit();
        }
    });
    QTimer::singleShot(patience, &loop, &QEventLoop::quit);
    clock.start(20);
    loop.exec();
    return outcome.text();
}

struct Ending {
    int status = 0;
    QString output;
};

/// In a shell without a display, in `folder`.
Ending runShell(const QString& command, const std::filesystem::path& folder)
{
    QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
    environment.insert("PATH",
                       QCoreApplication::applicationDirPath() + ':' + environment.value("PATH"));
    environment.remove("DISPLAY");
    environment.remove("WAYLAND_DISPLAY");
    QProcess shell;
    shell.setProcessEnvironment(environment);
    shell.setProcessChannelMode(QProcess::MergedChannels);
    shell.setWorkingDirectory(QString::fromStdString(folder));
    shell.start("/bin/sh", {"-c", command});
    shell.waitForFinished(patience);
    return {shell.exitCode(), shell.readAll()};
}

class ExportingTest : public QObject {
    Q_OBJECT
private slots:
    void theCurveLeavesWithItsJobAndItsCommand()
    {
        Driver driver;
        Scratch& scratch = driver.scratch();
        driver.openJob(triplets, "it's a job");
        QCOMPARE(driver.runToEnd(), "done");
        choose(driver.window(), "Quantity", "zeta");
        QTest::keyClick(findWidget(driver.window(), "curve"), Qt::Key_Up);
        findWidget(driver.window(), "curve")->setFocus();
        const QDialog& dialog = openExport(driver);
        choose(dialog, "Format", "PDF page");
        QCOMPARE(exportAs(dialog, scratch / "it's a job"),
                 "Saved it's a job.pdf and its job file.");
        QVERIFY(findWidget(dialog, "Replace") != nullptr);
        driver.saveScreenshot("export-dialog");
        QCOMPARE(bytesOf(scratch / "it's a job.toml"), triplets);
        const Job& shown = *driver.workspace().shownJob();
        QVERIFY(app::sameJob(
            shown.kind->accept(io::readJobFile(scratch / "it's a job.pdf.toml"), scratch.path()),
            shown));

        // The ending chooses the format.
        QVERIFY(exportAs(dialog, scratch / "no folder" / "a.csv").contains("There is no folder"));
        QVERIFY(exportAs(dialog, scratch / "$x.csv").startsWith("Saved"));
        const QList<QStringList> rows = csvRows(scratch / "$x.csv");
        const views::Curve curve =
            driver.window().findChild<views::Chart*>("curve")->curves().at(0);
        QCOMPARE(rows.at(0),
                 (QStringList{"θ min (deg)", "θ max (deg)", "θ (deg)", "ζ", "ζ error"}));
        QCOMPARE(rows.at(2).mid(0, 3), (QStringList{"30", "60", "45"}));
        QCOMPARE(rows.at(2).at(3).toDouble(), curve.y.at(1));
        QCOMPARE(rows.at(2).at(4).toDouble(), curve.errors.at(1));

        click(dialog, "Copy as Command");
        std::filesystem::remove(scratch / "$x.csv");
        const Ending ending = runShell(QApplication::clipboard()->text(), scratch.path());
        QVERIFY2(ending.status == 0, qPrintable(ending.output));
        QCOMPARE(csvRows(scratch / "$x.csv"), rows);
    }

    void theCommandOfAnEditedJobRunsTheEdits()
    {
        Driver driver;
        driver.openJob(triplets).document().set("bins.theta.count", 5);
        const QList<QAction*> actions = driver.window().findChildren<QAction*>();
        (*std::ranges::find(actions, "Copy as &Command", &QAction::text))->trigger();
        const auto folder = driver.scratch().path();
        QCOMPARE(runShell(QApplication::clipboard()->text(), folder).status, 0);

        const auto trigon = [&](const char* options) {
            return runShell(QString("trigon job.result.h5 ") + options, folder);
        };
        QCOMPARE(trigon("--view histogram --export a.csv --view histogram --export a.vtr "
                        "--view map --export a.png --size 300x200")
                     .status,
                 0);
        QCOMPARE(csvRows(folder / "a.csv").size(), 1 + 2 * 2 * 5);
        QCOMPARE(readVtk(bytesOf(folder / "a.vtr").toStdString()).cellBounds.size(), 20U);
        QCOMPARE(QImage(QString::fromStdString(folder / "a.png")).size(), QSize(300, 200));
        for (const auto& [options, words] : {std::pair{"--export b.jpg", "names no format"},
                                             {"--export b.pdf --size 5x5", "from 20 to 1200"},
                                             {"--export b.pdf --view curv", "\"curve\""},
                                             {"--export b.pdf --show quantiti=Q", "\"quantity\""},
                                             {"--export b.mp4 --view map", "nothing to play"}}) {
            const Ending ending = trigon(options);
            QVERIFY2(ending.status == 2 && ending.output.contains(words),
                     qPrintable(ending.output));
        }
        QCOMPARE(QDir(folder).entryList({"b.*", ".trigon*"}, QDir::AllEntries | QDir::Hidden),
                 QStringList());
    }

    void theLabAndTheQueriesExportTheirResults()
    {
        Scratch scratch;
        scratch.write("lab.toml", "kind = 'binnings'\nleft.count = 5\ntriangles.count = 20000");
        scratch.write("line.csv", "x,y\n0,0\n1,0\n2,0\n9,9\n");
        scratch.write("near.toml",
                      "kind = 'query'\nshape = 'ball'\nradius = 1.5\ndata.file = 'line.csv'");
        const Ending ending = runShell(
            "trigon-engine run lab.toml -o lab.h5 && trigon-engine run near.toml -o near.h5 && "
            "trigon lab.h5 --view left-curve --export q.csv --view all --export lab.pdf && "
            "trigon near.h5 --view points --export near.csv",
            scratch.path());
        QVERIFY2(ending.status == 0, qPrintable(ending.output));
        QCOMPARE(csvRows(scratch / "q.csv").size(), 1 + 5);
        QVERIFY(bytesOf(scratch / "lab.pdf").startsWith("%PDF"));
        const QList<QStringList> rows = csvRows(scratch / "near.csv");
        QCOMPARE(rows.at(2), (QStringList{"1", "0", "0", "3"}));
        QCOMPARE(rows.at(4), (QStringList{"9", "9", "0", "1"}));
    }

    void aRunBecomesAMovie()
    {
        Driver driver;
        Scratch& scratch = driver.scratch();
        driver.openJob(universe);
        QCOMPARE(driver.runToEnd(), "done");
        QVERIFY(eventually(
            [&] { return !driver.window().findChild<views::View*>("Density slab")->isEmpty(); }));
        const QDialog& dialog = openExport(driver);
        choose(dialog, "View", "Density slab");
        choose(dialog, "Format", "Movie as PNG frames");
        const auto resize = [&] {
            static_cast<QSpinBox*>(findWidget(dialog, "Width"))->setValue(321);
            static_cast<QSpinBox*>(findWidget(dialog, "Height"))->setValue(240);
        };
        resize();
        std::filesystem::create_directory(scratch / "film");
        const QString outcome = exportAs(dialog, scratch / "film");
        QVERIFY2(outcome.contains("frames in the folder film-2"), qPrintable(outcome));
        const QDir folder(scratch / "film-2");
        const QStringList frames = folder.entryList(QDir::Files);
        QCOMPARE(frames.size(), QDir(scratch / "job.h5.frames").entryList(QDir::Files).size());
        QCOMPARE_GT(frames.size(), 3);
        for (qsizetype frame = 1; frame < frames.size(); ++frame) {
            const auto slab = [&](qsizetype index) {
                return QImage(folder.filePath(frames[index])).copy(100, 80, 80, 80);
            };
            QVERIFY(slab(frame) != slab(frame - 1));
        }
        const auto& slider = *static_cast<QSlider*>(findWidget(driver.window(), "Redshift"));
        QVERIFY(slider.isEnabled() && slider.value() == slider.maximum());

        choose(dialog, "Format", "MP4 movie");
        resize();
        type(dialog, "File", QString::fromStdString(scratch / "stopped"));
        click(dialog, "Stop");
        QVERIFY(eventually([&] { return findWidget(dialog, "Export") != nullptr; }));
        QVERIFY(eventually([&] {
            return QDir(scratch.path())
                .entryList({"stopped*", ".trigon*"}, QDir::AllEntries | QDir::Hidden)
                .isEmpty();
        }));
        if (!app::findFfmpeg().isEmpty()) {
            QVERIFY(exportAs(dialog, scratch / "film").startsWith("Saved film.mp4"));
            QCOMPARE(bytesOf(scratch / "film.mp4").mid(4, 4), "ftyp");
        }

        const QByteArray path = qgetenv("PATH");
        const auto restore = qScopeGuard([&] { qputenv("PATH", path); });
        QFile(scratch.write("ffmpeg", "#!/bin/sh\necho no encoder >&2\nexit 1\n"))
            .setPermissions(QFile::ReadOwner | QFile::ExeOwner);
        qputenv("PATH", scratch.path().c_str());
        QVERIFY(exportAs(dialog, scratch / "broken").contains("no encoder"));
        QCOMPARE(QDir(scratch / "broken-frames").entryList(QDir::Files), frames);
    }
};

const bool registered = registerTest<ExportingTest>();

} // namespace
} // namespace trigon::test

#include "exporting_test.moc"
