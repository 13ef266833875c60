#include "app/correlate/panes.hpp"

#include "views/remember.hpp"
#include "views/segments.hpp"

namespace trigon::app::correlate {
namespace {

class MapPane : public views::Panel {
public:
    explicit MapPane(Study& study, views::HeatMap* map = new views::HeatMap)
        : Panel("Map", map), study_(study), map_(map)
    {
        map->setObjectName("map");
        map->setPlaceholder("A map of the bins will appear here.");
        map->setReadout([this](QPoint cell) { return study_.histogram().describe(binOf(cell)); });
        addControl(planes_);
        views::forgetColours(*map);
        views::remember(*planes_, "plane");

        connect(planes_, &views::Segments::chosen, this, &MapPane::draw);
        connect(map, &views::HeatMap::cellPicked, this,
                [this](QPoint cell) { study_.pick(binOf(cell)); });
        connect(map, &views::HeatMap::colourStyleChosen, &study, &Study::chooseColourStyle);
        connect(map, &views::View::stepped, this,
                [this](int axis, int step) { study_.step(order()[axis], step); });
        connect(&study, &Study::changed, this, &MapPane::draw);
        draw();
    }

private:
    /// The axes along x, along y and across the plane.
    [[nodiscard]] std::array<int, 3> order() const
    {
        constexpr std::array<std::array<int, 3>, 3> planes{{{2, 0, 1}, {2, 1, 0}, {1, 0, 2}}};
        const Subject subject = study_.measurement().subject();
        if (subject == Subject::Triplets) {
            return planes.at(planes_->current());
        }
        return subject == Subject::Pairs ? std::array{0, 1, 2} : std::array{2, 1, 0};
    }

    [[nodiscard]] views::BinIndex binOf(QPoint cell) const
    {
        views::BinIndex bin = study_.bin();
        bin[order()[0]] = cell.x();
        bin[order()[1]] = cell.y();
        return bin;
    }

    void draw()
    {
        const auto& axes = study_.measurement().axes();
        const Subject subject = study_.measurement().subject();
        const auto [x, y, across] = order();
        planes_->setVisible(subject == Subject::Triplets);
        planes_->setTexts({axes[0].name + " " + axes[2].name, axes[1].name + " " + axes[2].name,
                           axes[0].name + " " + axes[1].name});
        const QString arguments = axes[std::min(x, y)].name + ", " + axes[std::max(x, y)].name;
        setTitle(study_.hasValues() ? study_.quantity().symbol + "(" + arguments + ")" : "Map",
                 study_.binText({x, y}));
        views::Cells cells =
            study_.hasValues() ? study_.histogram().slice(study_.bin(), x, y) : views::Cells();
        if (subject == Subject::Multipoles) {
            cells.colourBasis = {}; // the orders differ too much in size to share limits
        }
        map_->setAxes(axes[x].plotAxis(), axes[y].plotAxis());
        map_->setColourStyle(study_.colourStyle());
        map_->setCells(std::move(cells));
        map_->setSelection(QPoint(study_.bin()[x], study_.bin()[y]));
    }

    Study& study_;
    views::HeatMap* map_;
    views::Segments* planes_ = new views::Segments({"", "", ""});
};

} // namespace

views::Panel* mapPane(Study& study)
{
    return new MapPane(study);
}

} // namespace trigon::app::correlate
