#include "app/remote/place_choice.hpp"

#include "app/remote/hosts_dialog.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"

#include <QComboBox>
#include <QSettings>
#include <QSpinBox>

namespace trigon::app {
namespace {

enum Item : std::uint8_t { Here, HereWithRanks };

constexpr const char* ranksSetting = "ranks";
constexpr int mostRanks = 1024;

} // namespace

PlaceChoice::PlaceChoice(EngineClient& engine)
    : engine_(engine), places_(new QComboBox), ranks_(new QSpinBox)
{
    places_->setAccessibleName("Machine");
    places_->setToolTip("The machine that computes jobs");
    places_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    places_->setMaximumWidth(32 * fontMetrics().horizontalAdvance('x'));
    ranks_->setAccessibleName("Ranks");
    ranks_->setToolTip("Runs take so many processes, with a GPU each or a share of the cores");
    ranks_->setRange(2, mostRanks);
    ranks_->setSuffix(" ranks");
    ranks_->setKeyboardTracking(false);
    ranks_->setValue(QSettings().value(ranksSetting).toInt());
    ignoreWheel(*places_);

    QHBoxLayout* layout = rowLayout(this, 7);
    layout->addWidget(places_);
    layout->addWidget(ranks_);
    fill();

    connect(places_, &QComboBox::activated, this, &PlaceChoice::choose);
    connect(ranks_, &QSpinBox::valueChanged, this, [this](int ranks) {
        QSettings().setValue(ranksSetting, ranks);
        choose(HereWithRanks);
    });
    connect(&engine, &EngineClient::deviceChanged, this, &PlaceChoice::fill);
}

void PlaceChoice::fill()
{
    places_->clear();
    places_->addItems({"This machine", "This machine, MPI"});
    for (const Host& host : savedHosts()) {
        places_->addItem(host.name, host.name);
        places_->setItemData(places_->count() - 1, plainTip(host.address + '\n' + host.launcher),
                             Qt::ToolTipRole);
    }
    places_->insertSeparator(places_->count());
    places_->addItem("Hosts…");

    const Place& place = engine_.place();
    const Item here = place.ranks > 1 ? HereWithRanks : Here;
    places_->setCurrentIndex(place.host.isEmpty() ? here : places_->findData(place.host));
    ranks_->setVisible(place.ranks > 1);
}

void PlaceChoice::choose(int index)
{
    if (index == places_->count() - 1) {
        editHosts();
    } else {
        engine_.setPlace(
            {places_->itemData(index).toString(), index == HereWithRanks ? ranks_->value() : 1});
    }
    fill();
}

void PlaceChoice::editHosts()
{
    auto* dialog = new HostsDialog(engine_.place().host, *window());
    connect(dialog, &QDialog::accepted, this, [this] {
        const Place place = engine_.place();
        engine_.setPlace(place.host.isEmpty() || savedHost(place.host) ? place : Place());
    });
    dialog->show();
}

} // namespace trigon::app
