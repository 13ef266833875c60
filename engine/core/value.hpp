#pragma once

#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

namespace trigon {

/// A node of a job, a message header or a set of attributes: what TOML can hold, or null.
/// Tables keep the order in which their keys were set. The wrong accessor throws `InputError`.
class Value {
public:
    using List = std::vector<Value>;
    using Table = std::vector<std::pair<std::string, Value>>;

    // NOLINTBEGIN(google-explicit-constructor): literals should read as values.
    Value();
    Value(bool flag);
    Value(std::int64_t integer);
    template <std::integral T>
    Value(T integer) : Value(static_cast<std::int64_t>(integer))
    {
    }
    Value(double number);
    Value(std::string text);
    Value(std::string_view text);
    Value(const char* text);
    Value(List list);
    Value(Table table);
    // NOLINTEND(google-explicit-constructor)
    Value(const Value& other);
    Value(Value&& other) noexcept;
    Value& operator=(const Value& other);
    Value& operator=(Value&& other) noexcept;
    ~Value();

    [[nodiscard]] bool isNull() const;
    [[nodiscard]] bool isFlag() const;
    [[nodiscard]] bool isInteger() const;
    /// An integer or a real.
    [[nodiscard]] bool isNumber() const;
    [[nodiscard]] bool isText() const;
    [[nodiscard]] bool isList() const;
    [[nodiscard]] bool isTable() const;
    /// "a number", "a list", ...: for error messages.
    [[nodiscard]] std::string_view typeName() const;

    [[nodiscard]] bool flag() const;
    [[nodiscard]] std::int64_t integer() const;
    [[nodiscard]] double number() const;
    [[nodiscard]] const std::string& text() const;
    /// Null reads as an empty list or table.
    [[nodiscard]] const List& list() const;
    [[nodiscard]] const Table& table() const;
    [[nodiscard]] std::string textOr(std::string_view fallback) const;
    [[nodiscard]] double numberOr(double fallback) const;

    /// The entry of a table; null if there is none, or if this is no table.
    const Value& operator[](std::string_view key) const;
    /// Null becomes a table first. Setting null removes the entry.
    void set(std::string_view key, Value value);
    /// Null becomes a list first.
    void append(Value value);

    /// Like `[]` and `set` for a dotted key, in which numbers index lists: "layer.0.thickness".
    [[nodiscard]] const Value& at(std::string_view dottedKey) const;
    void setAt(std::string_view dottedKey, Value value);

    bool operator==(const Value& other) const;

private:
    template <typename T>
    const T& get(std::string_view wanted) const;

    std::variant<std::monostate, bool, std::int64_t, double, std::string, List, Table> data_;
};

} // namespace trigon
