#include "app/selection/selection_tool.hpp"

#include "app/selection/neighbour_bar.hpp"
#include "app/selection/selection_row.hpp"
#include "app/widgets.hpp"
#include "views/panel.hpp"
#include "views/region_handles.hpp"
#include "views/remember.hpp"

#include <QMenu>

namespace trigon::app {

SelectionTool::SelectionTool(views::PointCloud& cloud, EngineClient& engine)
    : cloud_(cloud), engine_(engine), handles_(new views::RegionHandles(cloud)),
      button_(menuButton("Select")), rows_(new QWidget), note_(new ElidedLabel("muted")),
      neighbours_(new NeighbourBar(cloud, engine))
{
    button_->setToolTip("Count the points in a box or sphere, or colour them by their neighbours");
    note_->setObjectName("selection note");
    columnLayout(rows_, 0);
    QVBoxLayout* column = columnLayout(this, 2);
    column->setContentsMargins(8, 0, 2, 0);
    column->addWidget(rows_);
    column->addWidget(note_);
    column->addWidget(neighbours_);
    refresh();

    connect(button_->menu(), &QMenu::aboutToShow, this, &SelectionTool::fillMenu);
    connect(handles_, &views::RegionHandles::regionMoved, this,
            [this] { setRegion(handles_->region()); });
}

SelectionTool::SelectionTool(views::PointCloud& cloud, EngineClient& engine, views::Panel& panel)
    : SelectionTool(cloud, engine)
{
    panel.addControl(button_);
    panel.addFooter(this);
    views::remember(
        *this, "selection", [this] { return region_ ? enclosureOf(*region_) : Value(); },
        [this](const Value& value) { setRegion(regionOf(value)); });
    views::remember(
        *this, "neighbour_radius",
        [this] { return neighbours_->radius() ? Value(*neighbours_->radius()) : Value(); },
        [this](const Value& value) {
            const double radius = value.numberOr(0);
            neighbours_->setRadius(radius > 0 ? std::optional(radius) : std::nullopt);
        });
}

void SelectionTool::setCatalogs(std::vector<Selectable> catalogs, const QString& note)
{
    if (catalogs != catalogs_) {
        catalogs_ = std::move(catalogs);
        for (SelectionRow* row : rows_->findChildren<SelectionRow*>()) {
            row->setParent(nullptr);
            row->deleteLater(); // its own button may have brought the new catalogs
        }
        for (const Selectable& catalog : catalogs_) {
            rows_->layout()->addWidget(new SelectionRow(engine_, catalog));
        }
    }
    note_->setText(note);
    neighbours_->setCatalog(cloud_.points(),
                            catalogs_.empty() ? std::nullopt : std::optional(catalogs_.front()));
    refresh();
}

void SelectionTool::setRegion(const std::optional<views::Region>& region)
{
    region_ = region;
    refresh();
}

void SelectionTool::fillMenu()
{
    QMenu& menu = *button_->menu();
    menu.clear();
    const auto addToggle = [&](const QString& text, bool on, auto toggle) {
        QAction* action = menu.addAction(text, this, [on, toggle] { toggle(!on); });
        action->setCheckable(true);
        action->setChecked(on);
        return action;
    };
    for (const bool ball : {false, true}) {
        addToggle(ball ? "Sphere" : "Box", region_ && region_->ball == ball, [=, this](bool on) {
            setRegion(on ? std::optional(handles_->suggestedRegion(ball)) : std::nullopt);
            cloud_.setFocus();
        });
    }
    addToggle("No selection", !region_, [this](bool /*on*/) { setRegion(std::nullopt); });
    menu.addSeparator();
    addToggle("Colour by neighbours", neighbours_->radius().has_value(), [this](bool on) {
        neighbours_->setRadius(on ? std::optional(neighbours_->suggestedRadius()) : std::nullopt);
    })->setEnabled(!catalogs_.empty());
}

void SelectionTool::refresh()
{
    const bool offered = !catalogs_.empty() || !note_->text().isEmpty();
    const bool selecting = offered && region_;
    button_->setEnabled(offered);
    handles_->setRegion(selecting ? region_ : std::nullopt);
    rows_->setVisible(selecting && !catalogs_.empty());
    note_->setVisible(selecting && !note_->text().isEmpty());
    if (selecting) {
        for (SelectionRow* row : rows_->findChildren<SelectionRow*>()) {
            row->count(*region_);
        }
    }
}

} // namespace trigon::app
