#include "app/shell/examples.hpp"
#include "gui/driver.hpp"
#include "support/registry.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/pictures.hpp"
#include "views/scene.hpp"

#include <QAccessible>
#include <QDialog>
#include <QMenu>
#include <QTableView>

#include <cmath>

namespace trigon::test {
namespace {

/// As WCAG 2 defines it.
double contrast(const QColor& first, const QColor& second)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double c) {
            return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
        };
        return 0.05 + 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    };
    const double ratio = luminance(first) / luminance(second);
    return std::max(ratio, 1 / ratio);
}

QString describe(const QWidget& widget)
{
    QStringList path{widget.metaObject()->className()};
    for (const QWidget* above = &widget; above != nullptr; above = above->parentWidget()) {
        path << (above->objectName().isEmpty() ? above->accessibleName() : above->objectName());
    }
    path.removeAll("");
    return path.join(" < ");
}

/// Those that take the keyboard's focus, less the parts that Qt puts inside its own controls.
QList<QWidget*> controlsIn(const QWidget& root)
{
    QList<QWidget*> controls = root.findChildren<QWidget*>();
    controls.removeIf([&](const QWidget* widget) {
        const QWidget* parent = widget->parentWidget();
        const bool inner = parent->inherits("QAbstractSpinBox") || parent->inherits("QComboBox") ||
                           parent->inherits("QLineEdit");
        return widget->window() != root.window() || inner || widget->focusProxy() != nullptr ||
               (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    return controls;
}

/// Hidden controls count too. A symbol is no name, and neither is a combo box's present choice.
QStringList nameless(const QWidget& root)
{
    QStringList found;
    for (QWidget* control : controlsIn(root)) {
        const QString name =
            control->inherits("QComboBox")
                ? control->accessibleName()
                : QAccessible::queryAccessibleInterface(control)->text(QAccessible::Name);
        const bool waitsForText = control->inherits("QAbstractButton") && !control->isVisible() &&
                                  name.trimmed().isEmpty();
        if (std::ranges::none_of(name, [](QChar letter) { return letter.isLetterOrNumber(); }) &&
            !waitsForText) {
            found << describe(*control);
        }
    }
    return found;
}

/// Presses Tab until the focus comes round. Gives the controls that it missed or that did not
/// change their look. A text field shows its cursor, which blinks.
QStringList unreachable(QWidget& window)
{
    constexpr int deepestNesting = 30; // a new form's sizes travel up by one layout a round
    for (int round = 0; round < deepestNesting; ++round) {
        QCoreApplication::sendPostedEvents(nullptr, QEvent::LayoutRequest);
    }
    QList<QWidget*> waiting = controlsIn(window);
    waiting.removeIf(
        [](const QWidget* control) { return !control->isVisible() || !control->isEnabled(); });
    QStringList faults;
    for (qsizetype presses = 3 * waiting.size() + 20; presses > 0 && !waiting.isEmpty();
         --presses) {
        QWidget* left = window.focusWidget();
        const bool judged =
            left != nullptr && waiting.removeOne(left) && !left->inherits("QLineEdit");
        if (const auto* button = qobject_cast<QAbstractButton*>(left);
            button != nullptr && button->group() != nullptr) {
            waiting.removeIf([&](QWidget* other) {
                return other->parent() == left->parent();
            }); // arrows reach them
        }
        const QImage focused = judged ? left->grab().toImage() : QImage();
        QTest::keyClick(left != nullptr ? left : &window, Qt::Key_Tab);
        if (judged && left->grab().toImage() == focused) {
            faults << "no visible focus: " + describe(*left);
        }
    }
    std::ranges::transform(waiting, std::back_inserter(faults),
                           [](auto* control) { return "missed: " + describe(*control); });
    return faults;
}

class AccessTest : public QObject {
    Q_OBJECT
private slots:
    void textStandsOutInEveryTheme()
    {
        for (const views::Theme& theme :
             {views::lightTheme(), views::darkTheme(), views::paperTheme()}) {
            const QColor tint = views::blend(theme.surface, theme.accent, 0.14);
            const QColor alert = views::blend(theme.surface, theme.warning, 0.14);
            for (const QColor& ground : {theme.window, theme.surface, theme.grid, tint, alert}) {
                for (const QColor& text : {theme.text, theme.mutedText, theme.accent, theme.success,
                                           theme.warning, theme.error}) {
                    QVERIFY2(contrast(text, ground) >= 4.5,
                             qPrintable(text.name() + " on " + ground.name()));
                }
            }
            QCOMPARE_GE(contrast(theme.onAccent, theme.accent), 4.5);
            for (const QColor& line : theme.series) {
                QCOMPARE_GE(contrast(line, theme.surface), 3.0);
            }
        }
    }

    void everyControlHasANameAndTheFocus()
    {
        Driver driver;
        QStringList faults = nameless(driver.window()) + unreachable(driver.window());
        for (const app::WorkspaceKind& kind : app::workspaceKinds()) {
            app::Workspace& workspace = driver.window().showWorkspace(kind.jobs.front()->name);
            for (const JobKind* job : kind.jobs) {
                workspace.document().setKind(*job);
                QCoreApplication::processEvents();
                faults << nameless(workspace);
            }
            workspace.document().setKind(*kind.jobs.front());
            QVERIFY(eventually([&] { return !driver.window().engine().answering(); }));
            faults << unreachable(driver.window());
            for (const app::Example& example : app::examples()) {
                if (kind.opensJob(example.content["kind"].text())) {
                    workspace.document().load(example.content, app::unpackExamples());
                    QCoreApplication::processEvents();
                    faults << nameless(workspace);
                }
            }
            workspace.stop();
        }
        faults.removeDuplicates();
        QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
    }

    void aPlotHasATableAndNamedDialogs()
    {
        Driver driver;
        driver.openJob("kind = 'pairs'\nmode = 'r_mu'\nbox = 80.0\n"
                       "data = { generate = 'cosmic_web', count = 900 }\nrandoms.count = 900\n"
                       "bins.r = { min = 2.0, max = 10.0, count = 4 }\n"
                       "bins.mu = { min = 0.0, max = 1.0, count = 2 }");
        QCOMPARE(driver.runToEnd(), "done");
        auto& map = *driver.window().findChild<views::HeatMap*>("map");
        const QAccessibleInterface& spoken = *QAccessible::queryAccessibleInterface(&map);
        QCOMPARE(spoken.role(), QAccessible::Chart);
        QVERIFY(spoken.text(QAccessible::Description).contains("Ctrl+T"));
        QTest::keyClick(&map, Qt::Key_T, Qt::ControlModifier);
        QAccessibleTableInterface& table =
            *QAccessible::queryAccessibleInterface(map.findChild<QTableView*>())->tableInterface();
        QCOMPARE(table.rowCount(), 8);
        QCOMPARE(table.columnDescription(1), "r max (Mpc/h)");
        QCOMPARE(table.cellAt(1, 1)->text(QAccessible::Name), "6");

        QMenu menu;
        map.addActionsTo(menu);
        for (QAction* action : menu.actions()) {
            if (action->text().endsWith("…")) {
                action->trigger();
            }
        }
        const QList<QDialog*> dialogs = driver.window().findChildren<QDialog*>();
        QCOMPARE(dialogs.size(), 3);
        for (QDialog* dialog : dialogs) {
            QVERIFY(eventually([&] {
                dialog->activateWindow(); // again, since the others ask for it as they appear
                QTest::qWait(100);
                return QApplication::activeWindow() == dialog;
            }));
            const QStringList faults = nameless(*dialog) + unreachable(*dialog);
            QVERIFY2(faults.isEmpty(), qPrintable(faults.join('\n')));
        }
    }

    void theKeyboardPansAndTurns()
    {
        views::Chart chart;
        chart.setCurves({{{}, {0, 1}, {0, 1}}});
        showView(chart);
        QTest::keyClick(&chart, Qt::Key_Plus);
        const double left = chart.zoom().left();
        QTest::keyClick(&chart, Qt::Key_Right, Qt::ShiftModifier);
        QCOMPARE_LT(chart.zoom().left(), left);
        views::Scene scene;
        scene.setAxes(views::SceneAxes());
        QTest::keyClick(&scene, Qt::Key_Left, Qt::ShiftModifier);
        QCOMPARE_GT(scene.viewpoint().azimuth, views::Viewpoint().azimuth);
    }
};

const bool registered = registerTest<AccessTest>();

} // namespace
} // namespace trigon::test

#include "access_test.moc"
