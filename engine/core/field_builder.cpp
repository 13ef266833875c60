#include "core/field_builder.hpp"

#include <utility>

namespace trigon {

FieldBuilder& FieldBuilder::unit(Unit unit)
{
    field_->unit = unit;
    scalar().unit = unit;
    return *this;
}

FieldBuilder& FieldBuilder::help(std::string text)
{
    field_->help = std::move(text);
    return *this;
}

FieldBuilder& FieldBuilder::group(std::string heading)
{
    field_->group = std::move(heading);
    return *this;
}

FieldBuilder& FieldBuilder::editor(std::string name)
{
    field_->editor = std::move(name);
    return *this;
}

FieldBuilder& FieldBuilder::required()
{
    field_->required = true;
    field_->fallback = {};
    return *this;
}

FieldBuilder& FieldBuilder::advanced()
{
    field_->advanced = true;
    return *this;
}

FieldBuilder& FieldBuilder::incidental()
{
    field_->incidental = true;
    return *this;
}

FieldBuilder& FieldBuilder::orSingle()
{
    field_->acceptsSingle = true;
    return *this;
}

FieldBuilder& FieldBuilder::when(std::string key, std::vector<std::string> values)
{
    field_->condition = {std::move(key), std::move(values)};
    return *this;
}

FieldBuilder& FieldBuilder::atLeast(double limit)
{
    scalar().lower = {limit, true};
    return *this;
}

FieldBuilder& FieldBuilder::above(double limit)
{
    scalar().lower = {limit, false};
    return *this;
}

FieldBuilder& FieldBuilder::atMost(double limit)
{
    scalar().upper = {limit, true};
    return *this;
}

FieldBuilder& FieldBuilder::below(double limit)
{
    scalar().upper = {limit, false};
    return *this;
}

FieldBuilder& FieldBuilder::range(double lowest, double highest)
{
    return atLeast(lowest).atMost(highest);
}

Field& FieldBuilder::scalar()
{
    Field* field = field_;
    while (field->type == FieldType::List) {
        field = &field->children.front();
    }
    return *field;
}

} // namespace trigon
