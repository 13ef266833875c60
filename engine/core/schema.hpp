#pragma once

#include "core/error.hpp"
#include "core/field.hpp"
#include "core/field_builder.hpp"
#include "core/value.hpp"

#include <array>
#include <filesystem>
#include <functional>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace trigon {

/// How a C++ type appears in a job. A specialisation has
///
///     static void declare(Field& field);     // type, children, editor
///     static T read(const Value& value, const std::filesystem::path& directory);
///     static Value write(const T& value);    // optional: gives the key a default
///
/// `read` sees values that `complete` has accepted, and may refuse them with an `InputError`.
/// Structs need no codec, only `void describe(Schema<T>&)`; enumerations need only
/// `Choices<T> choices(T)`.
template <typename T>
struct Codec;

template <typename T>
struct NamedChoice {
    T value;
    std::string name;
    std::string label;
};
template <typename T>
using Choices = std::vector<NamedChoice<T>>;

/// The name that a job gives to an enumerator.
template <typename T>
std::string choiceName(T value)
{
    for (const NamedChoice<T>& choice : choices(value)) {
        if (choice.value == value) {
            return choice.name;
        }
    }
    throw Error("An enumerator is missing from its list of choices.");
}

/// Reads `value` as a `T`, reporting errors under `key`.
template <typename T>
T readAs(const Value& value, std::string_view key, const std::filesystem::path& directory = {})
{
    try {
        return Codec<T>::read(value, directory);
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

/// The declaration of a parameter struct: which job key fills which member. Defaults are the
/// members' initial values.
template <typename T>
class Schema {
public:
    Schema() { field_.type = FieldType::Table; }

    /// `Owner` is `T` or one of its bases.
    template <typename Owner, typename Member>
    FieldBuilder add(std::string key, Member Owner::* member, std::string label)
    {
        Field& field = field_.children.emplace_back();
        Codec<Member>::declare(field);
        if constexpr (requires { Codec<Member>::write(defaults_.*member); }) {
            field.fallback = Codec<Member>::write(defaults_.*member);
        }
        field.key = key;
        field.label = std::move(label);
        readers_.emplace_back(
            [key = std::move(key), member](T& target, const Value& table,
                                           const std::filesystem::path& directory) {
                if (const Value& value = table[key]; !value.isNull()) {
                    target.*member = readAs<Member>(value, key, directory);
                }
            });
        return FieldBuilder(field);
    }

    /// A rule across keys. It throws an `InputError` whose key is relative to this table.
    void check(void (*rule)(const T&)) { rules_.push_back(rule); }

    [[nodiscard]] const Field& field() const { return field_; }

    [[nodiscard]] T read(const Value& table, const std::filesystem::path& directory) const
    {
        T target = defaults_;
        for (const auto& reader : readers_) {
            reader(target, table, directory);
        }
        for (const auto rule : rules_) {
            rule(target);
        }
        return target;
    }

private:
    T defaults_{};
    Field field_;
    std::vector<std::function<void(T&, const Value&, const std::filesystem::path&)>> readers_;
    std::vector<void (*)(const T&)> rules_;
};

template <typename T>
concept Described = requires(Schema<T>& schema) { describe(schema); };

template <Described T>
const Schema<T>& schemaOf()
{
    static const Schema<T> schema = [] {
        Schema<T> declared;
        describe(declared);
        return declared;
    }();
    return schema;
}

template <Described T>
struct Codec<T> {
    static void declare(Field& field) { field = schemaOf<T>().field(); }
    static T read(const Value& value, const std::filesystem::path& directory)
    {
        return schemaOf<T>().read(value, directory);
    }
    /// An absent table stands for one with all its defaults.
    static Value write(const T& /*value*/) { return Value::Table{}; }
};

template <typename T>
    requires std::is_enum_v<T>
struct Codec<T> {
    static void declare(Field& field)
    {
        field.type = FieldType::Choice;
        for (const NamedChoice<T>& choice : choices(T{})) {
            field.choices.push_back({choice.name, choice.label});
        }
    }
    static T read(const Value& value, const std::filesystem::path& /*directory*/)
    {
        for (const NamedChoice<T>& choice : choices(T{})) {
            if (choice.name == value.text()) {
                return choice.value;
            }
        }
        throw InputError('"' + value.text() + "\" is no choice here.");
    }
    static Value write(T value) { return choiceName(value); }
};

template <typename T>
    requires std::is_arithmetic_v<T>
struct Codec<T> {
    static void declare(Field& field)
    {
        field.type = std::is_same_v<T, bool> ? FieldType::Flag
                     : std::is_integral_v<T> ? FieldType::Integer
                                             : FieldType::Real;
    }
    static T read(const Value& value, const std::filesystem::path& /*directory*/)
    {
        if constexpr (std::is_same_v<T, bool>) {
            return value.flag();
        } else if constexpr (std::is_integral_v<T>) {
            if (!std::in_range<T>(value.integer())) {
                throw InputError("must be from " + std::to_string(std::numeric_limits<T>::min()) +
                                 " to " + std::to_string(std::numeric_limits<T>::max()) + '.');
            }
            return static_cast<T>(value.integer());
        } else {
            return value.number();
        }
    }
    static Value write(T value) { return value; }
};

template <>
struct Codec<std::string> {
    static void declare(Field& field) { field.type = FieldType::Text; }
    static std::string read(const Value& value, const std::filesystem::path& /*directory*/)
    {
        return value.text();
    }
    static Value write(const std::string& value) { return value.empty() ? Value() : value; }
};

template <>
struct Codec<std::filesystem::path> {
    static void declare(Field& field) { field.type = FieldType::Path; }
    static std::filesystem::path read(const Value& value, const std::filesystem::path& directory)
    {
        return directory / value.text();
    }
};

template <typename T>
struct Codec<std::optional<T>> {
    static void declare(Field& field) { Codec<T>::declare(field); }
    static std::optional<T> read(const Value& value, const std::filesystem::path& directory)
    {
        return Codec<T>::read(value, directory);
    }
};

template <typename T>
struct Codec<std::vector<T>> {
    static void declare(Field& field)
    {
        field.type = FieldType::List;
        Codec<T>::declare(field.children.emplace_back());
    }
    static std::vector<T> read(const Value& value, const std::filesystem::path& directory)
    {
        if (!value.isList()) {
            return {Codec<T>::read(value, directory)};
        }
        std::vector<T> items;
        for (const Value& item : value.list()) {
            items.push_back(readAs<T>(item, std::to_string(items.size()), directory));
        }
        return items;
    }
    static Value write(const std::vector<T>& items)
    {
        Value list;
        if constexpr (requires { Codec<T>::write(items.front()); }) {
            for (const T& item : items) {
                list.append(Codec<T>::write(item));
            }
        }
        return list;
    }
};

/// With `orSingle`, one value stands for all of them.
template <typename T, std::size_t Length>
struct Codec<std::array<T, Length>> {
    static void declare(Field& field)
    {
        Codec<std::vector<T>>::declare(field);
        field.length = Length;
    }
    static std::array<T, Length> read(const Value& value, const std::filesystem::path& directory)
    {
        const std::vector<T> items = Codec<std::vector<T>>::read(value, directory);
        std::array<T, Length> array{};
        for (std::size_t i = 0; i < Length; ++i) {
            array.at(i) = items.at(value.isList() ? i : 0);
        }
        return array;
    }
    static Value write(const std::array<T, Length>& items)
    {
        return Codec<std::vector<T>>::write({items.begin(), items.end()});
    }
};

template <typename T>
struct Codec<std::map<std::string, T>> {
    static void declare(Field& field)
    {
        field.type = FieldType::Map;
        Codec<T>::declare(field.children.emplace_back());
    }
    static std::map<std::string, T> read(const Value& value, const std::filesystem::path& directory)
    {
        std::map<std::string, T> items;
        for (const auto& [name, item] : value.table()) {
            items.emplace(name, readAs<T>(item, name, directory));
        }
        return items;
    }
};

} // namespace trigon
