#include "views/detail/display_values.hpp"

#include "views/colour_scale.hpp"

#include <cmath>

namespace trigon::views {
namespace {

constexpr std::array scaleKeys{"linear", "log", "symlog"};
constexpr std::array mapKeys{"viridis", "inferno", "cividis", "diverging"};

template <typename Choice>
std::optional<Choice> choiceNamed(std::span<const char* const> keys, const Value& name)
{
    const auto found = std::ranges::find_if(keys, [&](const char* key) { return name == key; });
    return found == keys.end() ? std::nullopt
                               : std::optional(static_cast<Choice>(found - keys.begin()));
}

double numberWithin(const Value& value, double most, double fallback)
{
    return value.isNumber() && value.number() >= 0 && value.number() <= most ? value.number()
                                                                             : fallback;
}

} // namespace

const char* nameOf(Scale scale)
{
    return scaleKeys.at(static_cast<std::size_t>(scale));
}

std::optional<Scale> scaleNamed(const Value& name)
{
    return choiceNamed<Scale>(scaleKeys, name);
}

std::vector<double> finiteNumbers(const Value& list)
{
    if (!list.isList()) {
        return {};
    }
    std::vector<double> numbers;
    for (const Value& item : list.list()) {
        if (!item.isNumber() || !std::isfinite(item.number())) {
            return {};
        }
        numbers.push_back(item.number());
    }
    return numbers;
}

Value toValue(const ColourStyle& style)
{
    Value::List opacity;
    for (const QPointF& handle : style.opacity) {
        opacity.emplace_back(Value::List{handle.x(), handle.y()});
    }
    return Value::Table{{"map", mapKeys.at(static_cast<std::size_t>(style.map))},
                        {"scale", nameOf(style.scale)},
                        {"clipped", style.clipped},
                        {"limits", style.limits ? Value::List{style.limits->min, style.limits->max}
                                                : Value::List()},
                        {"opacity", opacity}};
}

ColourStyle colourStyleFrom(const Value& value, const ColourStyle& fallback)
{
    ColourStyle style = fallback;
    style.map = choiceNamed<ColourMap>(mapKeys, value["map"]).value_or(style.map);
    style.scale = scaleNamed(value["scale"]).value_or(style.scale);
    style.clipped = numberWithin(value["clipped"], 0.5, style.clipped);
    if (value["limits"].isList()) {
        const std::vector<double> ends = finiteNumbers(value["limits"]);
        style.limits = ends.size() == 2 && ends[0] < ends[1]
                           ? std::optional(Range{ends[0], ends[1]})
                           : std::nullopt;
    }
    if (value["opacity"].isList()) {
        style.opacity.clear();
        for (const Value& handle : value["opacity"].list()) {
            if (const std::vector<double> pair = finiteNumbers(handle); pair.size() == 2) {
                style.opacity.emplace_back(std::clamp(pair[0], 0.0, 1.0),
                                           std::clamp(pair[1], 0.0, 1.0));
            }
        }
        std::ranges::stable_sort(style.opacity, {}, &QPointF::x);
    }
    return style;
}

} // namespace trigon::views
