#include "core/toml.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/toml_screen.hpp"

// Some of toml++'s assertions fail on bad input, and with NDEBUG it would take them for granted.
#undef NDEBUG
#define TOML_ASSERT(condition) static_assert(true)
#include <toml++/toml.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ranges>
#include <sstream>

namespace trigon {
namespace {

Value fromNode(const toml::node& node)
{
    if (const auto* table = node.as_table()) {
        std::vector<const toml::key*> keys;
        for (const auto& entry : *table) {
            keys.push_back(&entry.first);
        }
        std::ranges::stable_sort(keys, [](const toml::key* a, const toml::key* b) {
            return a->source().begin < b->source().begin;
        });
        Value::Table entries;
        for (const toml::key* key : keys) {
            entries.emplace_back(key->str(), fromNode(*table->get(*key)));
        }
        return entries;
    }
    if (const auto* array = node.as_array()) {
        Value::List items;
        for (const toml::node& item : *array) {
            items.push_back(fromNode(item));
        }
        return items;
    }
    return node.visit([](const auto& leaf) -> Value {
        if constexpr (toml::is_number<decltype(leaf)> || toml::is_boolean<decltype(leaf)> ||
                      toml::is_string<decltype(leaf)>) {
            return leaf.get();
        } else {
            return (std::ostringstream() << leaf).str(); // no job key takes a date
        }
    });
}

std::string inQuotes(std::string_view text)
{
    std::string out = "\"";
    for (const char letter : text) {
        if (letter == '"' || letter == '\\') {
            out += {'\\', letter};
        } else if (static_cast<unsigned char>(letter) < 0x20 || letter == 0x7F) {
            out += fmt::format("\\u{:04X}", static_cast<int>(letter));
        } else {
            out += letter;
        }
    }
    return out + '"';
}

std::string keyText(const std::string& key)
{
    const bool bare = !key.empty() &&
                      lowercase(key).find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") ==
                          std::string::npos;
    return bare ? key : inQuotes(key);
}

bool isListOfTables(const Value& value)
{
    return value.isList() && !value.list().empty() &&
           std::ranges::all_of(value.list(), &Value::isTable);
}

/// Below the top level, only lists whose tables hold further tables earn [[sections]].
bool isSection(const Value& value, bool topLevel)
{
    const auto nests = [](const Value& item) {
        return std::ranges::any_of(item.table() | std::views::values, &Value::isTable);
    };
    if (isListOfTables(value)) {
        return topLevel || std::ranges::any_of(value.list(), nests);
    }
    return topLevel && value.isTable();
}

void writeComment(std::string& out, const TomlComments& comments, const std::string& dottedKey)
{
    const std::string comment = comments ? comments(dottedKey) : "";
    for (const auto line : std::views::split(comment, '\n')) {
        out += fmt::format("# {}\n", std::string_view(line.begin(), line.end()));
    }
}

void writeTable(std::string& out, const Value& table, const std::string& path,
                const TomlComments& comments)
{
    for (const auto& [key, value] : table.table()) {
        if (!isSection(value, path.empty())) {
            writeComment(out, comments, joinKeys(path, key));
            out += fmt::format("{} = {}\n", keyText(key), toTomlValue(value));
        }
    }
    for (const auto& [key, value] : table.table()) {
        if (!isSection(value, path.empty())) {
            continue;
        }
        const std::string section = joinKeys(path, keyText(key));
        for (const Value& item : value.isList() ? value.list() : Value::List{value}) {
            out += '\n';
            writeComment(out, comments, section);
            out +=
                value.isList() ? fmt::format("[[{}]]\n", section) : fmt::format("[{}]\n", section);
            writeTable(out, item, section, comments);
        }
    }
}

/// Advice for the slips that word processors and habit make on the line of a syntax error.
std::string_view cureFor(std::string_view text, std::size_t lineNumber)
{
    for (; lineNumber > 1 && text.find('\n') != std::string_view::npos; --lineNumber) {
        text.remove_prefix(text.find('\n') + 1);
    }
    const std::string_view line = text.substr(0, text.find_first_of("#\n"));
    const std::string_view value = trimmed(line.substr(line.find('=') + 1));
    const auto holds = [&](std::string_view part) {
        return line.find(part) != std::string_view::npos;
    };
    if (std::ranges::any_of(std::array{"“", "”", "„", "‘", "’"}, holds)) {
        return " Replace the curly quotes with straight ones.";
    }
    if (std::ranges::any_of(std::array{"\u00A0", "\u200B", "\u2212", "\u2013"}, holds)) {
        return " The line has a typographic space or dash. Type it again in a plain text editor.";
    }
    if (holds("```")) {
        return " Remove the lines of backticks.";
    }
    if (holds("\\")) {
        return " Write / between folders, not \\.";
    }
    if (!holds("=")) {
        return holds(":") ? " Write key = value." : "";
    }
    if (lowercase(value) == "true" || lowercase(value) == "false") {
        return value[0] < 'a' ? " Write true and false in lower case." : "";
    }
    if (value.find_first_not_of("+-0123456789,") == std::string_view::npos && holds(",")) {
        return " Write a decimal point, or put a list in [brackets].";
    }
    if (value.starts_with('.') &&
        value.find_first_not_of(".0123456789") == std::string_view::npos) {
        return " Write a digit before the decimal point.";
    }
    const bool word = !value.empty() && value.find_first_of("\"'[{+-0123456789") != 0;
    return word ? " Put text in quotes." : "";
}

} // namespace

Value parseToml(std::string_view text, std::string_view sourceName)
{
    try {
        if (const auto fault = screenToml(text)) {
            throw toml::parse_error(fault->problem.c_str(),
                                    toml::source_position{fault->line, fault->column});
        }
        return fromNode(toml::parse(text));
    } catch (const toml::parse_error& error) {
        const toml::source_position& at = error.source().begin;
        throw InputError(fmt::format("{}:{}:{}: {}.{}", sourceName, at.line, at.column,
                                     error.description(), cureFor(text, at.line)));
    }
}

Value parseTomlValue(std::string_view text)
{
    try {
        const Value document = parseToml(fmt::format("value = {}", text));
        return document.table().size() == 1 ? document["value"] : Value(text);
    } catch (const InputError&) {
        return text;
    }
}

std::string toToml(const Value& document, const TomlComments& comments)
{
    std::string out;
    writeTable(out, document, "", comments);
    return out;
}

std::string toTomlValue(const Value& value)
{
    std::vector<std::string> parts;
    if (value.isTable() || value.isNull()) {
        for (const auto& [key, item] : value.table()) {
            parts.push_back(fmt::format("{} = {}", keyText(key), toTomlValue(item)));
        }
        return parts.empty() ? "{}" : fmt::format("{{ {} }}", join(parts, ", "));
    }
    if (value.isList()) {
        std::ranges::transform(value.list(), std::back_inserter(parts), toTomlValue);
        return fmt::format("[{}]", join(parts, ", "));
    }
    if (value.isText()) {
        return inQuotes(value.text());
    }
    if (value.isFlag()) {
        return value.flag() ? "true" : "false";
    }
    if (value.isInteger()) {
        return std::to_string(value.integer());
    }
    const std::string shortest = fmt::format("{}", value.number());
    return shortest.find_first_of(".en") == std::string::npos ? shortest + ".0" : shortest;
}

} // namespace trigon
