#include "app/export/export_task.hpp"
#include "app/export/page.hpp"
#include "core/error.hpp"
#include "export/readers.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/pictures.hpp"
#include "views/scene.hpp"

#include <QScopeGuard>

#include <csignal>
#include <sys/resource.h>

namespace trigon::test {
namespace {

using namespace views;
using app::ExportTask;
using app::Format;
using app::Page;

/// The left half is 1 and the right half 2.
void fill(HeatMap& map)
{
    map.setAccessibleName("a <b> & c");
    map.setAxes({"r", "Mpc/h"}, {"θ", "deg"});
    map.setCells({Axis({0, 1, 2}), Axis({0, 180}), Array(std::vector{1.0, 2.0}), {}, "ζ"});
    map.setPalette(darkTheme().palette());
    showView(map);
}

double shareOf(const QImage& image, const QColor& colour)
{
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            count += colourDistance(image.pixelColor(x, y), colour) < 8 ? 1 : 0;
        }
    }
    return 1.0 * count / image.width() / image.height();
}

ExportTask::Outcome outcomeOf(const ExportTask& task)
{
    std::optional<ExportTask::Outcome> outcome;
    QObject::connect(&task, &ExportTask::ended, [&](auto ending) { outcome = ending; });
    if (!eventually([&] { return outcome.has_value(); })) {
        throw Error("The export did not end.");
    }
    return *outcome;
}

QStringList filesIn(const Scratch& scratch)
{
    return QDir(scratch.path()).entryList(QDir::Files | QDir::Hidden);
}

class FigureFilesTest : public QObject {
    Q_OBJECT
private slots:
    void aPictureLooksTheSameAtAnySize()
    {
        HeatMap map;
        fill(map);
        const QImage before = map.grab().toImage();
        const QImage small = Page({&map}, {.size = {400, 300}}).image();
        const QImage large = Page({&map}, {.size = {1600, 1200}}).image();
        QCOMPARE(large.size(), QSize(1600, 1200));
        const QColor cell = map.colourScale().colour(1);
        QCOMPARE_GT(shareOf(small, cell), 0.2);
        QCOMPARE_LT(std::abs(shareOf(large, cell) - shareOf(small, cell)), 0.01);
        QCOMPARE(large.pixelColor(2, 2), QColor(Qt::white));
        QCOMPARE(Page({&map}, {.light = false}).image().pixelColor(2, 2), darkTheme().surface);
        QCOMPARE(map.grab().toImage(), before);
        QVERIFY_THROWS_EXCEPTION(InputError, Page({&map}, {.size = {100'000, 300}}));
    }

    void whatIsPickedStaysOutUnlessAskedFor()
    {
        HeatMap map;
        fill(map);
        map.setSelection(QPoint(0, 0));
        const auto marks = [&](bool selection) {
            return shareOf(Page({&map}, {.size = {520, 390}, .selection = selection}).image(),
                           paperTheme().selection);
        };
        QCOMPARE(marks(false), 0.0);
        QCOMPARE_GT(marks(true), 0.001);
    }

    void vectorFiguresHoldShapesAndText()
    {
        HeatMap map;
        fill(map);
        const QByteArray svg = Page({&map}, {.format = Format::Svg}).document();
        QVERIFY(!svg.contains("<image"));
        QVERIFY(svg.contains(">r (Mpc/h)</text>"));
        QVERIFY(svg.contains(">a &lt;b&gt; &amp; c</text>"));
        const QImage drawn = renderSvg(svg, {400, 300});
        QCOMPARE(drawn.pixelColor(100, 150), QColor(map.colourScale().colour(1)));
        QCOMPARE(drawn.pixelColor(270, 150), QColor(map.colourScale().colour(2)));

        const QByteArray pdf = Page({&map}, {.format = Format::Pdf, .size = {254, 127}}).document();
        QVERIFY(pdf.contains("/MediaBox [0 0 720.000000 360.000000]"));
        QVERIFY(pdf.contains("/FontFile2"));
        QVERIFY(!pdf.contains("/Subtype /Image"));
    }

    void aSceneIsDrawnAtTheFiguresResolution()
    {
        Scene scene;
        scene.setAxes(SceneAxes{.grid = false});
        scene.setPart("line", Lines{{{{0, 0, 0}, {1, 1, 1}}}, Qt::red, 6});
        showView(scene);
        const double small = shareOf(Page({&scene}, {.size = {520, 390}}).image(), Qt::red);
        const double large = shareOf(Page({&scene}, {.size = {1560, 1170}}).image(), Qt::red);
        QCOMPARE_GT(small, 0.003);
        QCOMPARE_LT(std::abs(large / small - 1), 0.25);
    }

    void aFailureLeavesEarlierFilesWhole()
    {
        Scratch scratch;
        HeatMap map;
        fill(map);
        const auto save = [&](Format format, const char* job) -> ExportTask& {
            return ExportTask::still({&map}, {format, scratch / "figure"}, job, map);
        };
        QCOMPARE(outcomeOf(save(Format::Csv, "first")), ExportTask::Outcome::Saved);
        const QByteArray first = bytesOf(scratch / "figure");

        // A limit on the size of files stands in for a full disk.
        rlimit usual{};
        getrlimit(RLIMIT_FSIZE, &usual);
        const rlimit tight{2000, usual.rlim_max};
        const auto handler = std::signal(SIGXFSZ, SIG_IGN);
        const auto restore = qScopeGuard([&] {
            setrlimit(RLIMIT_FSIZE, &usual);
            static_cast<void>(std::signal(SIGXFSZ, handler));
        });
        for (const Format format : {Format::Png, Format::Pdf}) {
            setrlimit(RLIMIT_FSIZE, &tight);
            const auto outcome = outcomeOf(save(format, "second"));
            setrlimit(RLIMIT_FSIZE, &usual);
            QCOMPARE(outcome, ExportTask::Outcome::Failed);
        }
        QCOMPARE(bytesOf(scratch / "figure"), first);
        QCOMPARE(bytesOf(scratch / "figure.toml"), "first");
        QCOMPARE(filesIn(scratch), (QStringList{"figure", "figure.toml"}));
    }

    void aLongTableCanBeStopped()
    {
        Scratch scratch;
        HeatMap map;
        const Axis side = Axis::linear(0, 1, 2000);
        map.setCells({side, side, Array(std::vector<float>(4'000'000))});
        ExportTask& task = ExportTask::still({&map}, {Format::Csv, scratch / "large.csv"}, "", map);
        connect(&task, &ExportTask::progressed, &task, &ExportTask::stop, Qt::DirectConnection);
        QCOMPARE(outcomeOf(task), ExportTask::Outcome::Stopped);
        QCOMPARE(filesIn(scratch), QStringList());
    }
};

const bool registered = registerTest<FigureFilesTest>();

} // namespace
} // namespace trigon::test

#include "figure_files_test.moc"
