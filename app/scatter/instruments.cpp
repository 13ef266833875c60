#include "app/scatter/instruments.hpp"

#include "app/forms/form.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/toml.hpp"

#include <QInputDialog>
#include <QMenu>
#include <QSettings>

namespace trigon::app::scatter {
namespace {

/// Maps each name to its table as TOML.
constexpr const char* instrumentsSetting = "scatter/instruments";

QVariantMap savedInstruments()
{
    return QSettings().value(instrumentsSetting).toMap();
}

void keep(const QString& name, const Binding& detector)
{
    Value table = detector.value();
    if (table["poni"].isText()) {
        table.set("poni", (detector.document().directory() / table["poni"].text()).string());
    }
    QVariantMap instruments = savedInstruments();
    instruments[name] = qString(toTomlValue(table));
    QSettings().setValue(instrumentsSetting, instruments);
}

void forget(const QString& name)
{
    QVariantMap instruments = savedInstruments();
    instruments.remove(name);
    QSettings().setValue(instrumentsSetting, instruments);
}

void askForName(QWidget& owner, const Binding& detector)
{
    auto* dialog = new QInputDialog(&owner);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Save Instrument");
    dialog->setLabelText("Name");
    QObject::connect(dialog, &QInputDialog::textValueSelected, dialog,
                     [detector](const QString& name) {
                         if (!name.isEmpty()) {
                             keep(name, detector);
                         }
                     });
    dialog->open();
}

void fill(QMenu& menu, QMenu& forgetting, const Binding& detector)
{
    menu.clear();
    forgetting.clear();
    const QVariantMap instruments = savedInstruments();
    for (const auto& [name, toml] : instruments.asKeyValueRange()) {
        const QString text = QString(name).replace('&', "&&");
        menu.addAction(text, &menu, [detector, toml] {
            detector.set(parseTomlValue(toml.toString().toStdString()));
        });
        forgetting.addAction(text, &menu, [name] { forget(name); });
    }
    menu.addSeparator();
    menu.addAction("Save this detector as…", &menu,
                   [&menu, detector] { askForName(*menu.parentWidget(), detector); });
    menu.addMenu(&forgetting)->setEnabled(!instruments.isEmpty());
}

} // namespace

QWidget* makeInstrumentButton(const Binding& detector)
{
    QToolButton* button = menuButton("Instruments");
    QMenu* menu = button->menu();
    auto* forgetting = new QMenu("Forget", button);
    QObject::connect(menu, &QMenu::aboutToShow, menu, [=] { fill(*menu, *forgetting, detector); });
    return button;
}

} // namespace trigon::app::scatter
