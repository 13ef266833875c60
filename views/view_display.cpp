// The colours of a view, and the record of what the user has chosen about its picture.

#include "views/view.hpp"

namespace trigon::views {

void View::setColourStyle(const ColourStyle& style)
{
    if (style != colourStyle_) {
        colourStyle_ = style;
        recolour();
    }
}

void View::chooseColourStyle(const ColourStyle& style)
{
    const bool holding = heldLimits_.has_value();
    if (style.scale != colourStyle_.scale || style.map != colourStyle_.map ||
        style.clipped != colourStyle_.clipped) {
        heldLimits_.reset(); // they may not suit the new style
    }
    setColourStyle(style);
    emit colourStyleChosen(style);
    holdColourLimits(holding);
}

void View::holdColourLimits(bool hold)
{
    if (hold && !heldLimits_ && colourValues_.size() > 0) {
        heldLimits_ = colourScale_.scaling().range();
    } else if (!hold && std::exchange(heldLimits_, std::nullopt)) {
        recolour();
    }
}

void View::recolour() {}

void View::fitColours(Array values, std::array<double, 2> part)
{
    ColourStyle style = colourStyle_;
    style.limits = style.limits ? style.limits : heldLimits_;
    colourValues_ = std::move(values);
    colourScale_ = ColourScale(style, colourValues_, part);
    emit coloursFitted();
}

Value View::display() const
{
    Value display = Value::Table{{"colours", toValue(colourStyle_)}};
    noteDisplay(display);
    return display;
}

void View::restoreDisplay(const Value& display)
{
    if (const ColourStyle style = colourStyleFrom(display["colours"], colourStyle_);
        style != colourStyle_) {
        chooseColourStyle(style);
    }
    takeDisplay(display);
}

void View::noteDisplay(Value& /*display*/) const {}
void View::takeDisplay(const Value& /*display*/) {}

void linkColours(View& first, View& second)
{
    QObject::connect(&first, &View::colourStyleChosen, &second, &View::setColourStyle);
    QObject::connect(&second, &View::colourStyleChosen, &first, &View::setColourStyle);
    const auto follow = [&first, &second] {
        const std::optional<Range> limits =
            first.colourValues().size() > 0 ? std::optional(first.colourScale().scaling().range())
                                            : std::nullopt;
        if (std::exchange(second.heldLimits_, limits) != limits) {
            second.recolour();
        }
    };
    QObject::connect(&first, &View::coloursFitted, &second, follow);
    QObject::connect(&second, &View::coloursFitted, &first, follow);
}

} // namespace trigon::views
