#include "core/random.hpp"
#include "core/toml.hpp"
#include "gui/probe.hpp"
#include "support/registry.hpp"
#include "views/point_cloud.hpp"

#include <QLabel>

#include <fmt/format.h>

namespace trigon::test {
namespace {

constexpr std::size_t rowCount = 400;

/// Three columns in the given ranges, and a weight of 2.
std::string table(std::string_view header, const Vec3d& highest)
{
    std::string text = fmt::format("{}\n", header);
    for (std::size_t row = 0; row < rowCount; ++row) {
        Random random(7, row);
        const double a = random.uniform(0, highest.x);
        const double b = random.uniform(0, highest.y);
        text += fmt::format("{:.4f},{:.4f},{:.4f},2\n", a, b, random.uniform(0, highest.z));
    }
    return text;
}

QWidget& dropForImport(Driver& driver, std::string_view name, const std::string& content)
{
    drop(driver.window(), driver.scratch().write(name, content));
    QWidget* dialog = findWidget(driver.window(), "import");
    if (dialog == nullptr) {
        throw Error("No import dialog. " + driver.window().notice().toStdString());
    }
    return *dialog;
}

bool drawsEveryRow(const QWidget& dialog)
{
    const auto* cloud = dialog.findChild<views::PointCloud*>();
    return eventually([&] { return cloud->points().total == rowCount; });
}

QString awaitMessage(const QWidget& dialog, const QString& name)
{
    const bool shown = eventually([&] { return findWidget(dialog, name) != nullptr; });
    return shown ? qobject_cast<QLabel*>(findWidget(dialog, name))->text() : "no message";
}

class ImportTest : public QObject {
    Q_OBJECT
private slots:
    void aSurveyAndItsRandomsBecomeAJob()
    {
        Driver driver(probeWorkspace());
        const std::string sky = table("RA,DEC,Z,WEIGHT_FKP", {20, 20, 0.03});
        QWidget& dialog = dropForImport(driver, "galaxies.csv", sky);
        QVERIFY(drawsEveryRow(dialog));
        type(dialog, "Matter density Ωm", "0.25");
        type(dialog, "Weight", "WEIGHT_FKP * 3");
        driver.saveScreenshot("import");
        click(dialog, "Import");

        const app::JobDocument& document = driver.workspace().document();
        QCOMPARE(document.value("data.columns"),
                 parseTomlValue("{ ra = 'RA', dec = 'DEC', redshift = 'Z', "
                                "weight = 'WEIGHT_FKP * 3' }"));
        QCOMPARE(document.value("cosmology.omega_m").number(), 0.25);
        QVERIFY(document.value("box").isNull() && document.value("randoms").isNull());

        QWidget& second = dropForImport(driver, "randoms.csv", sky);
        QVERIFY(drawsEveryRow(second));
        click(second, "Import");
        QCOMPARE(document.value("randoms.columns"), document.value("data.columns"));
        QVERIFY(!document.value("bins.xi_r").isNull());
        driver.saveScreenshot("imported");
        QCOMPARE(driver.runToEnd(), "done");
        const Frame& result = *driver.lastRun().frame();
        QCOMPARE(result.at("norm/DDD").at(0), 6.0 * 6 * 6 * 400 * 399 * 398 / 6);
    }

    void remembersTheMappingButNotTheBox()
    {
        Driver driver(probeWorkspace());
        const std::string points = table("a,b,c,d", {200, 200, 200});
        QWidget& dialog = dropForImport(driver, "first.csv", points);
        QVERIFY(drawsEveryRow(dialog));
        choose(dialog, "x", "c");
        choose(dialog, "z", "a");
        type(dialog, "Periodic box", "200");
        click(dialog, "Import");
        app::JobDocument& document = driver.workspace().document();
        QCOMPARE(document.value("box").number(), 200.0);
        QVERIFY(!document.value("randoms.count").isNull());

        QWidget& second = dropForImport(driver, "second.csv", points);
        QVERIFY(drawsEveryRow(second));
        click(second, "Import");
        QCOMPARE(document.value("data.columns"), parseTomlValue("{ x = 'c', y = 'b', z = 'a' }"));
        QVERIFY(document.value("box").isNull());
        document.undoStack().undo();
        QVERIFY(document.value("data.file").text().ends_with("first.csv"));
    }

    void namesBadRowsByLine()
    {
        Driver driver(probeWorkspace());
        const QWidget& dialog = dropForImport(
            driver, "bad.csv", table("x,y,z,w", {9, 9, 9}) + "7,<b>,9,2\n1,1,1,2\n2,2\n");
        const QString rows = awaitMessage(dialog, "badRows");
        QVERIFY2(rows.contains("Line 402") && rows.contains("Line 404"), qPrintable(rows));
        driver.saveScreenshot("import-bad");
        const QString fault = awaitMessage(dialog, "fault");
        QVERIFY2(fault.contains("bad.csv:402"), qPrintable(fault));
    }

    void explainsAFileThatIsNoTable()
    {
        Driver driver(probeWorkspace());
        const QWidget& dialog = dropForImport(driver, "photo.png", {"\x89PNG\r\n\0\0\0\1", 10});
        QVERIFY(awaitMessage(dialog, "fault").contains("photo.png"));
        QVERIFY(!findWidget(dialog, "Import")->isEnabled());
    }

    void switchesBetweenAFileAndGeneratedPoints()
    {
        Driver driver(probeWorkspace());
        const app::Workspace& workspace = driver.openJob(quickJob);
        choose(workspace, "Data: source", "file");
        QCOMPARE(workspace.document().problem()->key, "data.file");
        type(workspace, "data.file", "absent.csv");
        QVERIFY(eventually([&] { return workspace.document().problem().has_value(); }));
        QVERIFY(workspace.document().problem()->reason.contains("absent.csv"));
        driver.saveScreenshot("refused");
        choose(workspace, "Data: source", "uniform");
        QCOMPARE(workspace.document().job()->values.at("data.count").integer(), 300);
    }
};

const bool registered = registerTest<ImportTest>();

} // namespace
} // namespace trigon::test

#include "import_test.moc"
