#pragma once

#include "core/field.hpp"

#include <string>
#include <vector>

namespace trigon {

/// Adds unit, range, help and conditions to the field that `Schema::add` has just declared.
/// The range of a list applies to its items.
class FieldBuilder {
public:
    explicit FieldBuilder(Field& field) : field_(&field) {}

    FieldBuilder& unit(Unit unit);
    FieldBuilder& help(std::string text);
    FieldBuilder& group(std::string heading);
    FieldBuilder& editor(std::string name);
    FieldBuilder& required();
    FieldBuilder& advanced();
    FieldBuilder& incidental();
    /// Lets one value stand in for the list.
    FieldBuilder& orSingle();
    /// The key exists only while `key` has one of `values`.
    FieldBuilder& when(std::string key, std::vector<std::string> values);

    FieldBuilder& atLeast(double limit);
    FieldBuilder& above(double limit);
    FieldBuilder& atMost(double limit);
    FieldBuilder& below(double limit);
    FieldBuilder& range(double lowest, double highest);

private:
    Field& scalar();

    Field* field_;
};

} // namespace trigon
