#include "app/selection/selection_row.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/point_cloud.hpp"
#include "views/region_handles.hpp"

#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <fstream>

namespace trigon::test {
namespace {

constexpr const char* pairsJob = "kind = 'pairs'\nmode = 'r'\nbox = 100\ndata.file = 'points.csv'\n"
                                 "bins.r.edges = [0, 0.5, 1]";

/// In a cube or square of side 100, with a clump. Also writes them to points.csv.
std::vector<Vec3d> makePoints(Driver& driver, int count, bool flat = false)
{
    Random random(5);
    std::vector<Vec3d> points(count);
    std::string text = flat ? "x,y\n" : "x,y,z\n";
    for (Vec3d& point : points) {
        const bool inClump = random.below(4) == 0;
        for (int axis = 0; axis < (flat ? 2 : 3); ++axis) {
            point[axis] = inClump ? 45 + 6 * random.normal() : random.uniform(0, 100);
            text += fmt::format("{}{}", point[axis], axis == (flat ? 1 : 2) ? '\n' : ',');
        }
    }
    driver.scratch().write("points.csv", text);
    return points;
}

/// The cloud of a workspace or dialog that offers selections, and what goes with it.
class Selecting {
public:
    explicit Selecting(const QWidget& root) : root_(&root)
    {
        if (!eventually([&] { return button() != nullptr && button()->isEnabled(); })) {
            throw Error("Nothing can be selected.");
        }
    }

    [[nodiscard]] views::RegionHandles& handles() const
    {
        return *root_->findChild<views::RegionHandles*>();
    }
    [[nodiscard]] views::PointCloud& cloud() const
    {
        return *qobject_cast<views::PointCloud*>(handles().parentWidget());
    }
    [[nodiscard]] views::Region region() const { return handles().region().value(); }

    void choose(const QString& entry) const
    {
        QMenu& menu = *button()->menu();
        emit menu.aboutToShow();
        const QList<QAction*> actions = menu.actions();
        (*std::ranges::find(actions, entry, &QAction::text))->trigger();
        QTest::qWait(50); // the bar appears, and the cloud shrinks
    }

    void drag(int handle, QPoint by, Qt::KeyboardModifiers keys = {}) const
    {
        const QPoint start = handles().handles().at(handle).toPoint();
        QTest::mousePress(&cloud(), Qt::LeftButton, keys, start);
        for (int step = 1; step <= 4; ++step) {
            QTest::mouseMove(&cloud(), start + by * step / 4);
        }
        QTest::mouseRelease(&cloud(), Qt::LeftButton, keys, start + by);
    }

    [[nodiscard]] QString text(const QString& name) const
    {
        const auto* label = qobject_cast<QLabel*>(findWidget(*root_, name));
        return label == nullptr ? QString() : label->text();
    }

    /// By a plain loop.
    [[nodiscard]] std::int64_t inside(const std::vector<Vec3d>& points) const
    {
        const views::Region shown = region();
        return std::ranges::count_if(points, [&](Vec3d point) {
            const Vec3d way = point - shown.box.centre();
            const Vec3d half = shown.box.max - shown.box.centre();
            return shown.ball ? dot(way, way) <= half.x * half.x
                              : std::abs(way.x) <= half.x && std::abs(way.y) <= half.y &&
                                    std::abs(way.z) <= half.z;
        });
    }

    [[nodiscard]] bool counts(const std::vector<Vec3d>& points) const
    {
        const QString expected = QString::fromStdString(fmt::format(
            "{} of {} points inside", formatCount(inside(points)), formatCount(points.size())));
        return inside(points) > 0 &&
               eventually([&] { return text("points selected") == expected; });
    }

private:
    [[nodiscard]] QToolButton* button() const
    {
        return qobject_cast<QToolButton*>(findWidget(*root_, "Select"));
    }

    const QWidget* root_;
};

class SelectionTest : public QObject {
    Q_OBJECT
private slots:
    /// There are more points than the window gets to draw.
    void draggingCountsTheWholeCatalog()
    {
        Driver driver;
        const std::vector<Vec3d> points = makePoints(driver, 210'000);
        const Selecting selecting(driver.openJob(pairsJob));
        QVERIFY(selecting.cloud().points().positions.size() < 3 * points.size());
        selecting.cloud().setBudget(10'000);
        selecting.choose("Box");
        QVERIFY(selecting.counts(points));

        const views::Viewpoint viewpoint = selecting.cloud().viewpoint();
        const views::Box first = selecting.region().box;
        selecting.drag(6, {0, -15});
        QVERIFY(selecting.region().box.max.z > first.max.z + 1);
        QCOMPARE(selecting.region().box.min, first.min);
        selecting.drag(0, {20, 10});
        QVERIFY(selecting.region().box.min.x > first.min.x + 1);
        QVERIFY(selecting.counts(points));
        QVERIFY(selecting.cloud().viewpoint() == viewpoint);

        selecting.choose("Sphere");
        const double radius = selecting.region().radius();
        selecting.drag(2, {12, 0});
        QVERIFY(selecting.region().radius() > radius);
        QTest::keyClick(&selecting.cloud(), Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(selecting.region().box.centre().z > 51);
        QVERIFY(selecting.counts(points));
        selecting.drag(1, {0, 15}, Qt::ControlModifier);
        QVERIFY(selecting.region().radius() < radius);
        QVERIFY(selecting.counts(points));

        selecting.choose("No selection");
        QVERIFY(!selecting.cloud().hasPart("selection"));
    }

    void selectionsAreCorrelatedAndExported()
    {
        Driver driver;
        const std::vector<Vec3d> points = makePoints(driver, 4000);
        app::Workspace& workspace = driver.openJob(pairsJob);
        const Selecting selecting(workspace);
        selecting.choose("Sphere");
        QVERIFY(selecting.counts(points));

        workspace.findChild<app::SelectionRow*>()->exportTo(driver.scratch() / "part.csv");
        QVERIFY(eventually([&] { return selecting.text("points selected").startsWith("Wrote"); }));
        std::ifstream file(driver.scratch() / "part.csv");
        std::string line;
        std::getline(file, line);
        QCOMPARE(line, "index,x,y,z");
        std::vector<Vec3d> exported;
        while (std::getline(file, line)) {
            const Vec3d point = exported.emplace_back(points.at(std::stoul(line)));
            QCOMPARE(line, fmt::format("{},{},{},{}", std::stoul(line), point.x, point.y, point.z));
        }
        QCOMPARE(std::ssize(exported), selecting.inside(points));
        QCOMPARE(selecting.inside(exported), selecting.inside(points));

        click(workspace, "Correlate the selected points");
        QCOMPARE(driver.runToEnd(), "done");
        double pairs = 0;
        for (std::size_t i = 0; i < exported.size(); ++i) {
            pairs += std::count_if(exported.begin(), exported.begin() + i, [&](Vec3d other) {
                return dot(other - exported[i], other - exported[i]) < 1;
            });
        }
        const Frame& result = *driver.lastRun().frame();
        QVERIFY(pairs > 0 && result.has("counts/RR"));
        QCOMPARE(result.at("counts/DD").at(0) + result.at("counts/DD").at(1), pairs);
        QVERIFY(selecting.counts(points));
        driver.saveScreenshot("selection-correlate");
    }

    void neighboursColourThePoints()
    {
        Driver driver;
        const std::vector<Vec3d> points = makePoints(driver, 3000);
        app::Workspace& workspace = driver.openJob(pairsJob);
        const Selecting selecting(workspace);
        selecting.choose("Colour by neighbours");
        type(workspace, "Neighbour radius", "7000 kpc/h");
        const views::Points& shown = selecting.cloud().points();
        QVERIFY(eventually([&] { return shown.valueName == "Points within 7 Mpc/h"; }));
        for (std::size_t row = 0; row < points.size(); row += 50) {
            const auto near = std::ranges::count_if(points, [&](Vec3d other) {
                const Vec3d way = other - points[row];
                return std::hypot(std::remainder(way.x, 100), std::remainder(way.y, 100),
                                  std::remainder(way.z, 100)) <= 7;
            });
            QCOMPARE(shown.values.at(row), near);
        }
        selecting.choose("Colour by neighbours");
        QCOMPARE(shown.values.size(), 0);
    }

    void theImportPreviewCounts()
    {
        Driver driver;
        const std::vector<Vec3d> points = makePoints(driver, 2000);
        drop(driver.window(), driver.scratch() / "points.csv");
        QVERIFY(eventually([&] { return findWidget(driver.window(), "import") != nullptr; }));
        const Selecting selecting(*findWidget(driver.window(), "import"));
        selecting.choose("Box");
        QVERIFY(selecting.counts(points));
    }

    void simulateCountsParticlesAndHalos_data()
    {
        QTest::addColumn<QString>("snapshots");
        QTest::newRow("in a snapshot") << "true";
        QTest::newRow("in the last picture") << "false";
    }

    void simulateCountsParticlesAndHalos()
    {
        QFETCH(QString, snapshots);
        Driver driver;
        app::Workspace& workspace = driver.openJob(
            "kind = 'nbody'\n"
            "cosmology = { omega_m = 0.31, h = 0.677, omega_b = 0.049, n_s = 0.965, sigma8 = 0.9 "
            "}\n"
            "initial = { box = 24, particles_per_side = 16, redshift = 9, seed = 3 }\n"
            "gravity.softening = 0.2\ntime.max_dlna = 0.1\nhalos.min_members = 8\n"
            "output.redshifts = [0]\noutput.snapshots = " +
            snapshots.toStdString());
        QCOMPARE(driver.runToEnd(), "done");
        const Selecting selecting(workspace);
        selecting.choose("Box");
        const Frame& result = *driver.lastRun().frame();
        const Array& drawn = result.at("view/position");
        std::vector<Vec3d> particles;
        for (std::size_t i = 0; i < drawn.size(); i += 3) {
            particles.push_back({drawn.at(i), drawn.at(i + 1), drawn.at(i + 2)});
        }
        const QString expected = QString::fromStdString(formatCount(selecting.inside(particles)) +
                                                        " of 4,096 particles inside");
        QVERIFY(eventually([&] { return selecting.text("particles selected") == expected; }));
        const QString halos =
            QString(" of %1 halos inside").arg(result.at("outputs/0/halos/x").size());
        QVERIFY(eventually([&] { return selecting.text("halos selected").endsWith(halos); }));
        driver.saveScreenshot("selection-simulate");

        click(workspace, "Correlate the selected particles");
        QVERIFY(eventually(
            [&] { return driver.lastRun().number() > 1 && !driver.lastRun().running(); }));
        QVERIFY2(driver.lastRun().state() == app::Run::State::Done,
                 qPrintable(driver.lastRun().describe()));
        QCOMPARE(driver.lastRun().job().values["within"], app::enclosureOf(selecting.region()));
        QVERIFY(driver.lastRun().frame()->has("xi"));

        if (snapshots == "true") {
            driver.openJob("kind = 'halos'\nsnapshot = 'job.h5.snapshot_000.hdf5'\n"
                           "halos.min_members = 8",
                           "halos");
            QCOMPARE(driver.runToEnd(), "done");
            QVERIFY(eventually([&] {
                return selecting.text("particles selected").isEmpty() &&
                       selecting.text("halos selected").endsWith(halos);
            }));
        }
    }

    void queryJobsAndResultsOpen()
    {
        Driver driver;
        const std::vector<Vec3d> points = makePoints(driver, 5000, true);
        app::Workspace& workspace = driver.openJob(
            "kind = 'query'\nshape = 'box'\nhalf_width = 3\ndata.file = 'points.csv'");
        QCOMPARE(driver.runToEnd(), "done");
        const Frame result = *driver.lastRun().frame();
        const auto showsResult = [&] {
            const Selecting selecting(driver.workspace());
            return eventually([&] {
                return selecting.cloud().points().values.toDoubles() ==
                           result.at("counts").toDoubles() &&
                       selecting.text("Matches").toStdString() ==
                           formatCount(result.at("indices").size());
            });
        };
        QVERIFY(showsResult());
        QVERIFY(findWidget(workspace, "Building the tree") != nullptr);
        const views::Curve shares = workspace.findChild<views::Chart*>("counts")->curves().at(0);
        QVERIFY(std::abs(std::reduce(shares.y.begin(), shares.y.end()) - 100) < 1e-9);

        const Selecting selecting(workspace);
        selecting.choose("Sphere");
        selecting.drag(0, {40, -30});
        QVERIFY(selecting.counts(points));
        driver.saveScreenshot("queries");

        const std::filesystem::path file = driver.lastRun().result();
        driver.reopen();
        driver.window().open(file);
        QVERIFY(eventually([&] { return driver.window().currentWorkspace() != nullptr; }));
        QVERIFY(showsResult());
    }
};

const bool registered = registerTest<SelectionTest>();

} // namespace
} // namespace trigon::test

#include "selection_test.moc"
