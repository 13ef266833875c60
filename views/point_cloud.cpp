#include "views/point_cloud.hpp"

#include "core/text.hpp"
#include "views/crowding.hpp"
#include "views/detail/sprites.hpp"
#include "views/graphics.hpp"
#include "views/model.hpp"
#include "views/number_text.hpp"

#include <QMenu>

#include <cmath>
#include <numbers>
#include <numeric>

namespace trigon::views {
namespace {

constexpr double draftSeconds = 0.05;

/// Visits every index below `count` once, in steps of about `count` over the golden ratio.
class Shuffle {
public:
    explicit Shuffle(std::size_t count)
        : count_(count),
          step_(static_cast<std::size_t>(static_cast<double>(count) / std::numbers::phi))
    {
        while (count > 0 && std::gcd(step_, count) != 1) {
            ++step_;
        }
    }

    std::size_t next() { return std::exchange(index_, (index_ + step_) % count_); }

private:
    std::size_t count_;
    std::size_t step_;
    std::size_t index_ = 0;
};

Box boxRound(const std::vector<Vec3f>& points)
{
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        Range range;
        for (const Vec3f& point : points) {
            range.include(point[axis]);
        }
        box.min[axis] = range.min;
        box.max[axis] = range.max;
    }
    return box;
}

QString captionOf(const Points& points, std::size_t drawn)
{
    const std::size_t total = std::max(points.total, points.positions.size() / 3);
    const auto text = [](std::size_t count) {
        return QString::fromStdString(formatCount(static_cast<long long>(count)));
    };
    const QString all = text(total) + " " + points.noun;
    const double percent = 100.0 * static_cast<double>(drawn) / static_cast<double>(total);
    return drawn == total ? all : numberText(percent, 2) + "% of " + all;
}

} // namespace

PointCloud::PointCloud(QWidget* parent)
    : Scene(parent), budget_(drawsInSoftware() ? 270'000 : 4'200'000), draftBudget_(budget_ / 8),
      full_(std::make_unique<Sprites>(renderer())), draft_(std::make_unique<Sprites>(renderer()))
{
    setColourStyle({ColourMap::Inferno, Scale::Log, 0.005});
    connect(this, &View::themeChanged, this, &PointCloud::recolour);
}

PointCloud::~PointCloud()
{
    awaitRender();
}

void PointCloud::setPoints(Points points)
{
    points_ = std::move(points);
    rebuild();
}

void PointCloud::setBudget(std::size_t budget)
{
    budget_ = budget;
    rebuild();
}

std::size_t PointCloud::drawnCount() const
{
    return positions_.size();
}

void PointCloud::setRemark(const QString& remark)
{
    remark_ = remark;
    const QString count = positions_.empty() ? QString() : captionOf(points_, positions_.size());
    setCaption(remark.isEmpty() ? count : count + " · " + remark);
}

QString PointCloud::readoutAt(QPointF position) const
{
    constexpr std::size_t mostSearched = 300'000;
    const Camera seen = shownCamera();
    std::optional<std::size_t> nearest;
    double least = 6 * 6;
    for (std::size_t index = 0; index < std::min(positions_.size(), mostSearched); ++index) {
        const Vec3f point = positions_[index];
        const QPointF way = seen.project({point.x, point.y, point.z}) - position;
        if (const double squared = QPointF::dotProduct(way, way); squared < least) {
            least = squared;
            nearest = index;
        }
    }
    if (!nearest) {
        return {};
    }
    QStringList lines;
    if (!points_.valueName.isEmpty()) {
        lines << points_.valueName + " = " + numberText(values_.at(*nearest));
    }
    for (int axis = 0; axis < (axes()->box.isFlat() ? 2 : 3); ++axis) {
        lines << "xyz"[axis] + (" = " + quantityText(positions_[*nearest][axis], points_.unit));
    }
    return lines.join('\n');
}

void PointCloud::rebuild()
{
    const std::size_t count = points_.positions.size() / 3;
    const bool hasValues = points_.values.size() == count;
    std::vector<float> values;
    positions_.clear();
    Shuffle shuffle(count);
    for (std::size_t drawn = 0; drawn < std::min(count, budget_); ++drawn) {
        const std::size_t index = shuffle.next();
        const auto along = [&](int axis) {
            return static_cast<float>(points_.positions.at(3 * index + axis));
        };
        const Vec3f position{along(0), along(1), along(2)};
        if (std::isfinite(position.x + position.y + position.z)) {
            positions_.push_back(position);
            values.push_back(hasValues ? static_cast<float>(points_.values.at(index)) : 0);
        }
    }
    if (positions_.empty()) {
        setAxes(std::nullopt);
        return;
    }
    const QString& unit = points_.unit;
    setAxes(SceneAxes{.box = points_.box ? *points_.box : boxRound(positions_),
                      .titles = {axisTitle("x", unit), axisTitle("y", unit), axisTitle("z", unit)},
                      .grid = false});
    setRemark(remark_);
    values_ = Array(hasValues ? std::move(values) : crowding(positions_, axes()->box));
    recolour();
}

void PointCloud::recolour()
{
    if (isEmpty()) {
        return;
    }
    // The largest values take the end of the map that stands out from the background. Where
    // points are too few to add up to a glow, each must stand out by itself.
    const bool sparse = positions_.size() < 2000;
    const std::array<double, 2> part = theme().dark ? std::array{sparse ? 0.5 : 0.2, 0.97}
                                                    : std::array{sparse ? 0.55 : 0.78, 0.08};
    const bool whole = colourStyle().map == ColourMap::Diverging;
    fitColours(values_, whole ? std::array{0.0, 1.0} : part);
    const ColourScale& scale = colourScale();
    colours_.clear();
    for (const float value : values_.values<float>()) {
        const double share = scale.share(value);
        const auto alpha = static_cast<QRgb>(255 * scale.opacityOfShare(share));
        colours_.push_back((scale.colourOfShare(share) & RGB_MASK) | alpha << 24U);
    }
    full_->clear();
    draft_->clear();
    setColourBar(points_.valueName.isEmpty() ? std::nullopt : std::optional(scale),
                 points_.valueName);
}

void PointCloud::prepareRender(bool draft)
{
    draft = draft && draftBudget_ < positions_.size();
    Sprites& shown = draft ? *draft_ : *full_;
    const std::size_t count = draft ? draftBudget_ : positions_.size();
    if (shown.count() != count) {
        shown.fill(positions_, colours_, count);
    }
    const Camera seen = camera();
    const double across = 0.7 * axes()->box.diagonal() * seen.focalLength / seen.distance;
    // In a plane, points that add their light would burn out their colours.
    const bool glows = theme().dark && !axes()->box.isFlat();
    shown.show(across * across, brightness_, glows, pixelRatio());
    (draft ? full_ : draft_)->hide();
}

void PointCloud::noteDraftTime(double seconds)
{
    if (seconds > 1.5 * draftSeconds) {
        draftBudget_ =
            std::max<std::size_t>(10'000, std::min(draftBudget_, positions_.size()) * 2 / 3);
    } else if (seconds < draftSeconds / 2) {
        draftBudget_ = std::min(budget_, draftBudget_ * 3 / 2);
    }
}

void PointCloud::noteDisplay(Value& display) const
{
    Scene::noteDisplay(display);
    display.set("brightness", brightness_);
}

void PointCloud::takeDisplay(const Value& display)
{
    Scene::takeDisplay(display);
    if (const Value& brightness = display["brightness"];
        brightness.isNumber() && brightness.number() > 0) {
        brightness_ = std::clamp(brightness.number(), 0.01, 100.0);
        requestRender();
    }
}

Table PointCloud::table() const
{
    Table table{points_.positions.size() / 3};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        table.addValues(QString("xyz"[axis]), points_.unit, points_.positions, axis, 3);
    }
    if (points_.values.size() == table.rows) {
        table.addValues(points_.valueName, {}, points_.values);
    }
    return table;
}

Model PointCloud::model() const
{
    Model model = Scene::model();
    model.positions = points_.positions;
    if (points_.values.size() == points_.positions.size() / 3) {
        model.values = points_.values;
        model.valueName = points_.valueName;
    }
    return model;
}

void PointCloud::addActionsTo(QMenu& menu)
{
    for (const double factor : {1.5, 1 / 1.5}) {
        menu.addAction(factor > 1 ? "Brighter" : "Fainter", this, [this, factor] {
            takeDisplay(Value::Table{{"brightness", brightness_ * factor}});
        });
    }
    Scene::addActionsTo(menu);
}

} // namespace trigon::views
