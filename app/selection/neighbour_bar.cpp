#include "app/selection/neighbour_bar.hpp"

#include "app/widgets.hpp"
#include "core/enclosure.hpp"
#include "views/number_text.hpp"

#include <QLineEdit>

namespace trigon::app {
namespace {

constexpr int pointBudget = 200'000;

} // namespace

NeighbourBar::NeighbourBar(views::PointCloud& cloud, EngineClient& engine)
    : cloud_(cloud), engine_(engine), field_(new QLineEdit), unit_(plainLabel()),
      note_(new ElidedLabel("muted"))
{
    field_->setAccessibleName("Neighbour radius");
    field_->setFixedWidth(9 * fontMetrics().horizontalAdvance('0'));
    QHBoxLayout* row = rowLayout(this, 6);
    row->addWidget(plainLabel("Neighbours within"));
    row->addWidget(field_);
    row->addWidget(unit_);
    row->addWidget(note_, 1);
    hide();
    connect(field_, &QLineEdit::editingFinished, this, &NeighbourBar::takeTyping);
}

void NeighbourBar::setCatalog(const views::Points& plain, const std::optional<Selectable>& catalog)
{
    plain_ = plain;
    unit_->setText(plain.unit);
    if (std::exchange(catalog_, catalog) != catalog) {
        answer_ = {};
        ask();
    }
    draw();
}

void NeighbourBar::setRadius(std::optional<double> radius)
{
    field_->setText(radius ? QString::number(*radius) : QString());
    if (std::exchange(radius_, radius) != radius) {
        ask();
        draw();
    }
}

double NeighbourBar::suggestedRadius() const
{
    const views::Box box = cloud_.axes() ? cloud_.axes()->box : views::Box();
    const Vec3d sides = box.max - box.min;
    const auto points =
        static_cast<double>(std::max({plain_.total, plain_.positions.size() / 3, std::size_t{1}}));
    const double spacing = std::max(std::cbrt(sides.x * sides.y * sides.z / points),
                                    std::sqrt(sides.x * sides.y / points));
    return QString::number(1.3 * spacing, 'g', 2).toDouble();
}

void NeighbourBar::takeTyping()
{
    const auto typed = parseQuantity(field_->text().toStdString(),
                                     plain_.unit.isEmpty() ? Unit::None : Unit::MpcOverH);
    if (!radius_) {
        return;
    }
    if (typed && *typed > 0 && std::isfinite(*typed)) {
        note_->clear();
        setRadius(typed);
    } else {
        note_->setText("⚠ Give a length above 0.");
    }
}

void NeighbourBar::ask()
{
    delete request_;
    note_->clear();
    setVisible(radius_ && catalog_);
    if (!radius_ || !catalog_) {
        answer_ = {};
        return;
    }
    note_->setText("Counting…");
    const Value arguments = Value::Table{{"neighbours", *radius_}, {"budget", pointBudget}};
    request_ =
        engine_.ask(catalog_->job, std::string(selectQuestion), catalog_->about(arguments), this);
    connect(request_, &Request::done, this, [this](const Frame& answer) {
        note_->clear();
        answer_ = answer;
        answeredRadius_ = *radius_;
        draw();
    });
    connect(request_, &Request::failed, this,
            [this](const Failure& failure) { note_->setText("⚠ " + failure.message); });
}

void NeighbourBar::draw()
{
    const bool colour = answer_.has("sample/count");
    if (!colour && !coloured_) {
        return;
    }
    // Limits that were locked for another quantity rest meanwhile.
    if (std::exchange(coloured_, colour) != colour) {
        views::ColourStyle style = cloud_.colourStyle();
        style.limits = std::exchange(plainLimits_, colour ? style.limits : std::nullopt);
        cloud_.setColourStyle(style);
    }
    views::Points points = plain_;
    if (colour) {
        points.positions = answer_.at("sample/position");
        points.values = answer_.at("sample/count");
        points.valueName = "Points within " + views::quantityText(answeredRadius_, plain_.unit);
        points.total = static_cast<std::size_t>(answer_.at("rows").at(0));
        points.noun = catalog_->noun;
    }
    cloud_.setPoints(std::move(points));
}

} // namespace trigon::app
