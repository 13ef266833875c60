#include "core/value.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <optional>

namespace trigon {
namespace {

const Value& null()
{
    static const Value value;
    return value;
}

std::optional<std::size_t> indexInto(const Value::List& list, std::string_view key)
{
    std::size_t index = 0;
    const char* const last = std::to_address(key.end());
    const auto [end, status] = std::from_chars(std::to_address(key.begin()), last, index);
    const bool valid = status == std::errc() && end == last && index < list.size();
    return valid ? std::optional(index) : std::nullopt;
}

std::pair<std::string_view, std::string_view> splitFirstKey(std::string_view dottedKey)
{
    const std::size_t dot = dottedKey.find('.');
    return {dottedKey.substr(0, dot),
            dot == std::string_view::npos ? std::string_view() : dottedKey.substr(dot + 1)};
}

} // namespace

Value::Value() = default;
Value::Value(bool flag) : data_(flag) {}
Value::Value(std::int64_t integer) : data_(integer) {}
Value::Value(double number) : data_(number) {}
Value::Value(std::string text) : data_(std::move(text)) {}
Value::Value(std::string_view text) : data_(std::string(text)) {}
Value::Value(const char* text) : data_(std::string(text)) {}
Value::Value(List list) : data_(std::move(list)) {}
Value::Value(Table table) : data_(std::move(table)) {}
Value::Value(const Value& other) = default;
Value::Value(Value&& other) noexcept = default;
Value& Value::operator=(const Value& other) = default;
Value& Value::operator=(Value&& other) noexcept = default;
Value::~Value() = default;

bool Value::isNull() const
{
    return std::holds_alternative<std::monostate>(data_);
}
bool Value::isFlag() const
{
    return std::holds_alternative<bool>(data_);
}
bool Value::isInteger() const
{
    return std::holds_alternative<std::int64_t>(data_);
}
bool Value::isNumber() const
{
    return isInteger() || std::holds_alternative<double>(data_);
}
bool Value::isText() const
{
    return std::holds_alternative<std::string>(data_);
}
bool Value::isList() const
{
    return std::holds_alternative<List>(data_);
}
bool Value::isTable() const
{
    return std::holds_alternative<Table>(data_);
}

std::string_view Value::typeName() const
{
    constexpr std::array names{"nothing", "true or false", "a whole number", "a number",
                               "text",    "a list",        "a table"};
    return names.at(data_.index());
}

template <typename T>
const T& Value::get(std::string_view wanted) const
{
    if (const T* held = std::get_if<T>(&data_)) {
        return *held;
    }
    throw InputError(fmt::format("expected {}, found {}.", wanted, typeName()));
}

bool Value::flag() const
{
    return get<bool>("true or false");
}
std::int64_t Value::integer() const
{
    return get<std::int64_t>("a whole number");
}
const std::string& Value::text() const
{
    return get<std::string>("text in quotes");
}

double Value::number() const
{
    return isInteger() ? static_cast<double>(integer()) : get<double>("a number");
}

const Value::List& Value::list() const
{
    static const List empty;
    return isNull() ? empty : get<List>("a list in [brackets]");
}

const Value::Table& Value::table() const
{
    static const Table empty;
    return isNull() ? empty : get<Table>("a table");
}

std::string Value::textOr(std::string_view fallback) const
{
    return isText() ? text() : std::string(fallback);
}

double Value::numberOr(double fallback) const
{
    return isNumber() ? number() : fallback;
}

const Value& Value::operator[](std::string_view key) const
{
    if (!isTable()) {
        return null();
    }
    const auto entry = std::ranges::find(table(), key, &Table::value_type::first);
    return entry == table().end() ? null() : entry->second;
}

void Value::set(std::string_view key, Value value)
{
    if (!isTable()) {
        data_ = table();
    }
    auto& entries = std::get<Table>(data_);
    const auto entry = std::ranges::find(entries, key, &Table::value_type::first);
    if (entry == entries.end()) {
        if (!value.isNull()) {
            entries.emplace_back(key, std::move(value));
        }
    } else if (value.isNull()) {
        entries.erase(entry);
    } else {
        entry->second = std::move(value);
    }
}

void Value::append(Value value)
{
    if (!isList()) {
        data_ = list();
    }
    std::get<List>(data_).push_back(std::move(value));
}

const Value& Value::at(std::string_view dottedKey) const
{
    if (dottedKey.empty()) {
        return *this;
    }
    const auto [key, rest] = splitFirstKey(dottedKey);
    if (isList()) {
        const auto index = indexInto(list(), key);
        return index ? list()[*index].at(rest) : null();
    }
    return (*this)[key].at(rest);
}

void Value::setAt(std::string_view dottedKey, Value value)
{
    if (dottedKey.empty()) {
        *this = std::move(value);
        return;
    }
    if (value.isNull() && at(dottedKey).isNull()) {
        return;
    }
    const auto [key, rest] = splitFirstKey(dottedKey);
    if (auto* items = std::get_if<List>(&data_)) {
        const auto index = indexInto(*items, key);
        if (!index) {
            throw InputError(fmt::format("\"{}\" is no index into a list of {} (the first is 0).",
                                         key, items->size()));
        }
        (*items)[*index].setAt(rest, std::move(value));
        std::erase_if(*items, [](const Value& item) { return item.isNull(); });
        return;
    }
    Value child = (*this)[key];
    child.setAt(rest, std::move(value));
    set(key, std::move(child));
}

bool Value::operator==(const Value& other) const
{
    if (isTable() && other.isTable()) {
        const auto shared = [&](const auto& entry) { return other[entry.first] == entry.second; };
        return table().size() == other.table().size() && std::ranges::all_of(table(), shared);
    }
    if (isNumber() && other.isNumber() && isInteger() != other.isInteger()) {
        return number() == other.number();
    }
    return data_ == other.data_;
}

} // namespace trigon
