#include "app/correlate/study.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"
#include "views/number_text.hpp"
#include "views/remember.hpp"

namespace trigon::app::correlate {
namespace {

int usualCurveAxis(const Measurement& measurement)
{
    return measurement.subject() == Subject::Pairs ? 0 : 2;
}

int indexOf(double number, int size)
{
    return static_cast<int>(std::clamp(number, 0.0, size - 1.0));
}

} // namespace

Study::Study(Measurement measurement, QObject* parent)
    : QObject(parent), measurement_(std::move(measurement)), bin_(measurement_.typicalBin()),
      curveAxis_(usualCurveAxis(measurement_))
{
    refresh();
    rememberChoices();
}

void Study::rememberChoices()
{
    views::remember(
        *this, "quantity", [this] { return chosenDataset_; },
        [this](const Value& value) { chooseQuantity(value.textOr("")); });
    views::remember(
        *this, "colours",
        [this] {
            Value styles;
            for (const auto& [dataset, style] : styles_) {
                styles.set(dataset, toValue(style));
            }
            return styles;
        },
        [this](const Value& styles) {
            styles_.clear();
            for (const auto& [dataset, style] : styles.table()) {
                styles_[dataset] = views::colourStyleFrom(style);
            }
            refresh();
        });
    views::remember(
        *this, "picked_bin", [this] { return Value::List(bin_.begin(), bin_.end()); },
        [this](const Value& value) {
            const std::vector<double> bin = views::numbersOf(value, 3);
            pick({indexOf(bin[0], 1 << 20), indexOf(bin[1], 1 << 20), indexOf(bin[2], 1 << 20)});
        });
    views::remember(
        *this, "curve_axis", [this] { return curveAxis_; },
        [this](const Value& value) {
            chooseCurveAxis(indexOf(views::numberOf(value), measurement_.rank()));
        });
    views::remember(
        *this, "angle", [this] { return angle_; },
        [this](const Value& value) { pickAngle(views::numberOf(value)); });
}

void Study::setMeasurement(Measurement measurement, std::filesystem::path result)
{
    std::optional<views::BinIndex> kept;
    if (measurement.isComparable(measurement_)) {
        kept = measurement.counterpart(measurement_, bin_);
    } else {
        curveAxis_ = usualCurveAxis(measurement);
    }
    bin_ = kept ? *kept : measurement.typicalBin();
    measurement_ = std::move(measurement);
    result_ = std::move(result);
    refresh();
}

void Study::chooseQuantity(const std::string& dataset)
{
    chosenDataset_ = dataset;
    refresh();
}

void Study::refresh()
{
    const std::vector<Quantity>& all = measurement_.quantities();
    const auto chosen = std::ranges::find(all, chosenDataset_, &Quantity::dataset);
    quantity_ = chosen != all.end() ? *chosen : (all.empty() ? Quantity() : all.front());
    histogram_ = measurement_.histogram(quantity_);
    histogram_.colourBasis = measurement_.colourBasis(quantity_);
    emit histogramChanged();
    emit changed();
}

void Study::chooseColourStyle(const views::ColourStyle& style)
{
    styles_[quantity_.dataset] = style;
    emit histogramChanged();
    emit changed();
}

views::ColourStyle Study::colourStyle() const
{
    using views::ColourMap;
    using views::Scale;
    if (const auto chosen = styles_.find(quantity_.dataset); chosen != styles_.end()) {
        return chosen->second;
    }
    if (quantity_.kind == Quantity::Kind::Count) {
        return {ColourMap::Viridis, Scale::Log};
    }
    if (quantity_.kind == Quantity::Kind::Signed) {
        return {ColourMap::Diverging, Scale::Symlog, 0.001};
    }
    const bool signedValues = measurement_.subject() == Subject::Multipoles;
    return {signedValues ? ColourMap::Diverging : ColourMap::Viridis, Scale::Linear, 0.01};
}

void Study::pick(views::BinIndex bin)
{
    for (int axis = 0; axis < 3; ++axis) {
        bin[axis] = std::clamp(bin[axis], 0, measurement_.axes()[axis].bins.size() - 1);
    }
    if (std::exchange(bin_, bin) != bin) {
        emit changed();
    }
}

void Study::pickAlong(int axis, int index)
{
    views::BinIndex bin = bin_;
    bin.at(axis) = index;
    pick(bin);
}

QString Study::binText(std::initializer_list<int> without) const
{
    QStringList parts;
    for (int axis = 0; axis < measurement_.rank(); ++axis) {
        if (std::ranges::count(without, axis) == 0) {
            parts << measurement_.axes()[axis].binText(bin_[axis]);
        }
    }
    return parts.join(",  ");
}

QString Study::valueText(const Quantity& quantity) const
{
    const double value = measurement_.frame().at(quantity.dataset).at(histogram_.indexOf(bin_));
    if (quantity.kind == Quantity::Kind::Count) {
        // Sums of weights may be of any size.
        const bool whole = (value == std::round(value) || value >= 1000) && value < 1e15;
        return whole ? qString(formatCount(std::llround(value))) : views::numberText(value);
    }
    const views::Histogram errors = measurement_.errors(quantity);
    return views::measuredText(value, errors.values.size() > 0 ? errors.at(bin_) : 0);
}

void Study::chooseCurveAxis(int axis)
{
    curveAxis_ = axis;
    emit changed();
}

void Study::pickAngle(double angle)
{
    angle_ = std::clamp(angle, 0.0, 180.0);
    emit changed();
}

void Study::compare(Comparison comparison)
{
    const auto same = std::ranges::find(comparisons_, comparison.result, &Comparison::result);
    if (same == comparisons_.end()) {
        comparisons_.push_back(std::move(comparison));
    } else {
        *same = std::move(comparison);
    }
    emit changed();
}

void Study::dropComparison(const std::filesystem::path& result)
{
    std::erase_if(comparisons_, [&](const Comparison& each) { return each.result == result; });
    emit changed();
}

bool Study::isCompared(const std::filesystem::path& result) const
{
    return std::ranges::count(comparisons_, result, &Comparison::result) > 0;
}

std::vector<const Comparison*> Study::comparisons() const
{
    std::vector<const Comparison*> fitting;
    for (const Comparison& each : comparisons_) {
        if (each.result != result_ && each.measurement.isComparable(measurement_)) {
            fitting.push_back(&each);
        }
    }
    return fitting;
}

} // namespace trigon::app::correlate
