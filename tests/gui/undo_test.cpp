#include "app/session/display_state.hpp"
#include "core/toml.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/background.hpp"
#include "views/heat_map.hpp"
#include "views/histogram_view.hpp"
#include "views/pictures.hpp"
#include "views/remember.hpp"

#include <QSemaphore>

#include <set>

namespace trigon::test {
namespace {

constexpr const char* triplets = "kind = 'triplets'\nmode = 'sqt'\nbox = 80.0\n"
                                 "data = { generate = 'cosmic_web', count = 1500 }\n"
                                 "bins.s = { min = 3.0, max = 7.0, count = 4 }\n"
                                 "bins.q = { min = 1.0, max = 2.0, count = 2 }\n"
                                 "bins.theta = { min = 0.0, max = 180.0, count = 9 }\n";

class UndoTest : public QObject {
    Q_OBJECT
private slots:
    void parametersAndDisplayShareOneHistory()
    {
        Driver driver;
        const app::Workspace& workspace = driver.openJob(triplets);
        QCOMPARE(driver.runToEnd(), "done");
        auto& volume = *workspace.findChild<views::HistogramView*>("histogram");
        auto& map = *workspace.findChild<views::HeatMap*>("map");
        const auto state = [&] {
            QTest::qWait(20);
            return toTomlValue(workspace.display().values()) + workspace.document().toml();
        };
        const std::vector<std::function<void()>> gestures{
            [&] { drag(volume, {100, 100}, {140, 120}); },
            [&] { click(workspace, "Isosurface"); },
            [&] {
                QWidget& level = *findWidget(workspace, "Level");
                drag(level, QPointF(0.36 * level.width(), 8), QPointF(0.7 * level.width(), 8));
            },
            [&] { type(workspace, "box", "81"); },
            [&] { QTest::keyClick(findWidget(workspace, "Quantity"), Qt::Key_Down); },
            [&] { QTest::keyClick(&map, Qt::Key_Right); },
            [&] { QTest::keyClick(&map, Qt::Key_Plus); },
        };
        std::vector states{state()};
        const QUndoStack& stack = workspace.document().undoStack();
        for (const auto& gesture : gestures) {
            const int steps = stack.count();
            gesture();
            states.push_back(state());
            QCOMPARE(stack.count(), steps + 1);
        }
        QCOMPARE(stack.undoText(), "Change map zoom");
        map.setFocus();
        for (std::size_t step = gestures.size(); step-- > 0;) {
            QTest::keySequence(&map, QKeySequence::Undo);
            QCOMPARE(state(), states[step]);
        }
        for (std::size_t step = 1; step < states.size(); ++step) {
            QTest::keySequence(&map, QKeySequence("Ctrl+Shift+Z"));
            QCOMPARE(state(), states[step]);
        }
    }

    void everyWorkspaceNamesItsSettingsApart()
    {
        const Driver driver;
        for (const app::WorkspaceKind& kind : app::workspaceKinds()) {
            const app::Workspace& workspace = driver.window().showWorkspace(kind.jobs[0]->name);
            QVERIFY(workspace.display().values().table().size() > 4);
            std::set<std::string> names;
            for (const views::Setting* setting : workspace.findChildren<views::Setting*>()) {
                QVERIFY2(names.insert(setting->name()).second, setting->name().c_str());
            }
        }
    }

    void backgroundWorkSkipsAllButTheNewest()
    {
        views::Background background;
        const auto gate = std::make_shared<QSemaphore>();
        std::vector<int> drawn;
        for (int picture = 1; picture <= 5; ++picture) {
            background.run(
                [gate, picture] {
                    gate->acquire();
                    return picture;
                },
                [&](int result) { drawn.push_back(result); });
        }
        gate->release(5);
        views::Background::finishAll();
        QCOMPARE(drawn, (std::vector{1, 5}));

        background.run([] { return 6; }, [&](int result) { drawn.push_back(result); });
        background.cancel();
        views::Background::finishAll();
        QCOMPARE(drawn.size(), 2U);
    }
};

const bool registered = registerTest<UndoTest>();

} // namespace
} // namespace trigon::test

#include "undo_test.moc"
