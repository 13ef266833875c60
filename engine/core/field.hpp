#pragma once

#include "core/unit.hpp"
#include "core/value.hpp"

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trigon {

enum class FieldType : std::uint8_t {
    Flag,
    Integer,
    Real,
    Text,
    Path,   ///< a file name, relative to the job file
    Choice, ///< one of `choices`
    List,   ///< of `children[0]`
    Table,  ///< with the keys in `children`
    Map,    ///< a table whose keys the user names, each holding `children[0]`
    Custom, ///< checked by its `Codec`, and edited as TOML unless `editor` names a widget
};

/// One job key as its declaration describes it. Validation, forms, templates and the reference
/// pages all walk this tree; `Schema` builds it.
struct Field {
    struct Bound {
        double limit = 0;
        bool inclusive = true;
    };
    struct Choice {
        std::string name;
        std::string label;
    };
    /// Holds if `key`, looked up in the field's table and then outwards, has one of `values`.
    struct Condition {
        std::string key;
        std::vector<std::string> values;
    };

    std::string key;
    std::string label;
    std::string help;
    std::string group;  ///< heading in the form, for top-level keys that are no table
    std::string editor; ///< name of a hand-made editor
    FieldType type = FieldType::Custom;
    Unit unit = Unit::None;
    Value fallback; ///< the default; null if there is none
    bool required = false;
    bool advanced = false;
    bool incidental = false; ///< no part of the job's identity, so a checkpoint survives a change
    bool acceptsSingle = false;        ///< a list that may be given as its only item
    std::optional<std::size_t> length; ///< of a list, if fixed
    std::optional<Bound> lower;
    std::optional<Bound> upper;
    std::optional<Condition> condition;
    std::vector<Choice> choices;
    std::vector<Field> children;

    /// The field at a dotted key, with or without list indices; null if there is none.
    [[nodiscard]] const Field* find(std::string_view dottedKey) const;
};

/// `given` with defaults filled in, in declaration order. Refuses unknown keys, missing ones,
/// those whose condition fails, wrong types and numbers out of range.
Value complete(const Field& schema, const Value& given);

/// `values` without the keys whose condition fails. Forms keep those, for when the user goes back.
Value applicablePart(const Field& schema, const Value& values);

/// `values` without its incidental keys.
Value essentialPart(const Field& schema, const Value& values);

/// Whether the condition of the field at `dottedKey`, and that of each field above it, holds.
bool applies(const Field& schema, const Value& values, std::string_view dottedKey);

/// "at least 0", "from 1 to 512", "\"cic\" or \"tsc\""; empty if anything goes.
std::string describeRange(const Field& field);

/// "when mode is \"sqt\""; empty if the field always applies.
std::string describeCondition(const Field& field);

} // namespace trigon
