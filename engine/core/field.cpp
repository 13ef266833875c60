#include "core/field.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ranges>

namespace trigon {
namespace {

/// A table of the job with the tables around it, in which conditions look up their keys.
struct Scope {
    const Field& field;
    const Value& values;
    const Scope* outer = nullptr;

    [[nodiscard]] bool admits(const Field& member) const
    {
        return !member.condition || holds(*member.condition);
    }

    [[nodiscard]] bool holds(const Field::Condition& condition) const
    {
        const Field* subject = field.find(condition.key);
        if (subject == nullptr) {
            return outer != nullptr && outer->holds(condition);
        }
        const Value& given = values.at(condition.key);
        const Value& value = given.isNull() ? subject->fallback : given;
        const std::string text = value.isText() ? value.text() : toTomlValue(value);
        return std::ranges::find(condition.values, text) != condition.values.end();
    }
};

template <typename Items, typename Projection>
std::vector<std::string> namesOf(const Items& items, Projection name)
{
    std::vector<std::string> names;
    std::ranges::transform(items, std::back_inserter(names), name);
    return names;
}

std::string alternatives(const std::vector<std::string>& names)
{
    std::string text;
    for (std::size_t i = 0; i < names.size(); ++i) {
        const char* const joint = i + 1 == names.size() ? " or " : ", ";
        text += fmt::format("{}\"{}\"", i == 0 ? "" : joint, names[i]);
    }
    return text;
}

void checkRange(const Field& field, double number)
{
    const auto violates = [](const std::optional<Field::Bound>& bound, double excess) {
        return bound && (excess < 0 || (excess == 0 && !bound->inclusive));
    };
    if (!std::isfinite(number)) {
        throw InputError(fmt::format("must be a finite number, not {}.", number));
    }
    if (violates(field.lower, number - field.lower.value_or(Field::Bound{}).limit) ||
        violates(field.upper, field.upper.value_or(Field::Bound{}).limit - number)) {
        throw InputError(fmt::format("must be {}, not {}.", describeRange(field), number));
    }
}

Value completeValue(const Field& field, const Value& given, const Scope* scope);

Value completeMember(const Field& field, std::string_view key, const Value& given,
                     const Scope* scope)
{
    try {
        return completeValue(field, given, scope);
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

Value completeTable(const Field& field, const Value& given, const Scope* outer)
{
    const Scope scope{field, given, outer};
    for (const auto& [key, value] : given.table()) {
        if (std::ranges::find(field.children, key, &Field::key) == field.children.end()) {
            throw InputError(key, "unknown key. " +
                                      suggestName(key, namesOf(field.children, &Field::key)));
        }
    }
    Value table = Value::Table{};
    for (const Field& member : field.children) {
        const Value& value = given[member.key];
        if (!scope.admits(member)) {
            if (!value.isNull()) {
                throw InputError(member.key,
                                 fmt::format("applies only {}.", describeCondition(member)));
            }
        } else if (!value.isNull()) {
            table.set(member.key, completeMember(member, member.key, value, &scope));
        } else if (member.required) {
            throw InputError(member.key, fmt::format("is required ({}).", member.label));
        } else if (member.type == FieldType::Table && !member.fallback.isNull()) {
            table.set(member.key, completeMember(member, member.key, member.fallback, &scope));
        } else {
            table.set(member.key, member.fallback);
        }
    }
    return table;
}

Value completeList(const Field& field, const Value& given, const Scope* scope)
{
    const Field& item = field.children.front();
    if (field.acceptsSingle && !given.isList()) {
        return completeValue(item, given, scope);
    }
    if (field.length && given.list().size() != *field.length) {
        throw InputError(
            fmt::format("must list {} values, not {}.", *field.length, given.list().size()));
    }
    Value::List items;
    for (const Value& value : given.list()) {
        items.push_back(completeMember(item, std::to_string(items.size()), value, scope));
    }
    return items;
}

Value completeValue(const Field& field, const Value& given, const Scope* scope)
{
    switch (field.type) {
    case FieldType::Flag:
        return given.flag();
    case FieldType::Integer: {
        const double number =
            given.isNumber() ? given.number() : static_cast<double>(given.integer());
        checkRange(field, number);
        const bool whole = number == std::floor(number) && std::abs(number) < 0x1p53; // 1e6, say
        return whole ? static_cast<std::int64_t>(number) : given.integer();
    }
    case FieldType::Real:
        checkRange(field, given.number());
        return given.number();
    case FieldType::Text:
    case FieldType::Path:
        return given.text();
    case FieldType::Choice: {
        const auto names = namesOf(field.choices, &Field::Choice::name);
        if (std::ranges::find(names, given.text()) == names.end()) {
            throw InputError(fmt::format("\"{}\" is no choice here. {}", given.text(),
                                         suggestName(given.text(), names)));
        }
        return given;
    }
    case FieldType::List:
        return completeList(field, given, scope);
    case FieldType::Table:
        return completeTable(field, given, scope);
    case FieldType::Map: {
        Value table = Value::Table{};
        for (const auto& [name, value] : given.table()) {
            table.set(name, completeMember(field.children.front(), name, value, scope));
        }
        return table;
    }
    case FieldType::Custom:
        break;
    }
    return given;
}

/// `values` less the declared keys that `keep(scope, field)` rejects.
template <typename Keep>
Value filtered(const Field& field, const Value& values, const Scope* outer, Keep keep)
{
    if (field.type == FieldType::List && values.isList()) {
        Value::List items;
        for (const Value& item : values.list()) {
            items.push_back(filtered(field.children.front(), item, outer, keep));
        }
        return items;
    }
    if (!values.isTable() || (field.type != FieldType::Table && field.type != FieldType::Map)) {
        return values;
    }
    const Scope scope{field, values, outer};
    Value table = Value::Table{};
    for (const auto& [key, value] : values.table()) {
        const Field* member = field.find(key);
        if (member == nullptr) {
            table.set(key, value);
        } else if (keep(scope, *member)) {
            table.set(key, filtered(*member, value, &scope, keep));
        }
    }
    return table;
}

bool appliesWithin(const Field& field, const Value& values, std::string_view dottedKey,
                   const Scope* outer)
{
    const std::string_view key = dottedKey.substr(0, dottedKey.find('.'));
    const Field* member = key.empty() ? nullptr : field.find(key);
    if (member == nullptr) {
        return true;
    }
    const Scope scope{field, values, outer};
    const Scope* inner = field.type == FieldType::Table ? &scope : outer;
    dottedKey.remove_prefix(std::min(key.size() + 1, dottedKey.size()));
    return scope.admits(*member) && appliesWithin(*member, values.at(key), dottedKey, inner);
}

} // namespace

const Field* Field::find(std::string_view dottedKey) const
{
    if (dottedKey.empty()) {
        return this;
    }
    const std::string_view first = dottedKey.substr(0, dottedKey.find('.'));
    const std::string_view rest = dottedKey.substr(std::min(first.size() + 1, dottedKey.size()));
    if (type == FieldType::List || type == FieldType::Map) {
        const bool indexed =
            type == FieldType::Map || first.find_first_not_of("0123456789") == std::string::npos;
        return children.front().find(indexed ? rest : dottedKey);
    }
    const auto child = std::ranges::find(children, first, &Field::key);
    return child == children.end() ? nullptr : child->find(rest);
}

Value complete(const Field& schema, const Value& given)
{
    return completeValue(schema, given, nullptr);
}

Value applicablePart(const Field& schema, const Value& values)
{
    return filtered(schema, values, nullptr,
                    [](const Scope& scope, const Field& field) { return scope.admits(field); });
}

Value essentialPart(const Field& schema, const Value& values)
{
    return filtered(schema, values, nullptr,
                    [](const Scope&, const Field& field) { return !field.incidental; });
}

bool applies(const Field& schema, const Value& values, std::string_view dottedKey)
{
    return appliesWithin(schema, values, dottedKey, nullptr);
}

std::string describeRange(const Field& field)
{
    if (field.type == FieldType::Choice) {
        return alternatives(namesOf(field.choices, &Field::Choice::name));
    }
    if (field.type == FieldType::List) {
        return describeRange(field.children.front());
    }
    const auto& [lower, upper] = std::tie(field.lower, field.upper);
    if (lower && upper && lower->inclusive && upper->inclusive) {
        return fmt::format("from {} to {}", lower->limit, upper->limit);
    }
    std::vector<std::string> limits;
    if (lower) {
        limits.push_back(
            fmt::format("{} {}", lower->inclusive ? "at least" : "above", lower->limit));
    }
    if (upper) {
        limits.push_back(
            fmt::format("{} {}", upper->inclusive ? "at most" : "below", upper->limit));
    }
    return join(limits, " and ");
}

std::string describeCondition(const Field& field)
{
    if (!field.condition) {
        return {};
    }
    return fmt::format("when {} is {}", field.condition->key,
                       alternatives(field.condition->values));
}

} // namespace trigon
