#include "cli/job_help.hpp"

#include "cli/job_kinds.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"

#include <fmt/format.h>

#include <map>

namespace trigon::cli {
namespace {

/// "Longest side (Mpc/h; above 0). Run time grows as its sixth power."
std::string explain(const Field& field)
{
    std::vector<std::string> notes{std::string(symbol(field.unit)), describeRange(field),
                                   describeCondition(field)};
    std::erase(notes, "");
    return fmt::format("{}{}.{}{}", field.label,
                       notes.empty() ? "" : fmt::format(" ({})", join(notes, "; ")),
                       field.help.empty() ? "" : " ", field.help);
}

std::string typeName(const Field& field)
{
    switch (field.type) {
    case FieldType::Flag:
        return "true or false";
    case FieldType::Integer:
        return "integer";
    case FieldType::Real:
        return "number";
    case FieldType::Text:
    case FieldType::Choice:
        return "text";
    case FieldType::Path:
        return "file";
    case FieldType::List:
        return fmt::format("{}, {}", typeName(field.children.front()),
                           fmt::format("{}{}", field.acceptsSingle ? "one or " : "",
                                       field.length ? std::to_string(*field.length) : "a list"));
    case FieldType::Table:
        return field.editor == "axis" ? "axis" : "table";
    case FieldType::Map:
        return "table by name";
    case FieldType::Custom:
        break;
    }
    return "see meaning";
}

/// The keys inside a table or a list of tables. Those of an axis are explained once, elsewhere.
const std::vector<Field>& members(const Field& field)
{
    static const std::vector<Field> none;
    if (field.type == FieldType::List || field.type == FieldType::Map) {
        return members(field.children.front());
    }
    return field.editor == "axis" ? none : field.children;
}

void listAbsentKeys(std::string& out, const Field& table, const Value& values,
                    const std::string& path)
{
    for (const Field& field : members(table)) {
        const Value& value = (values.isList() ? values.at("0") : values)[field.key];
        if (value.isNull()) {
            out += fmt::format("#   {}: {}\n", joinKeys(path, field.key), explain(field));
        } else if (field.type != FieldType::Map) {
            listAbsentKeys(out, field, value, joinKeys(path, field.key));
        }
    }
}

/// Writes the rows of reference tables. A table that was spelled out before is only referred to.
class ReferenceRows {
public:
    std::string of(const Field& table, const std::string& kind, const std::string& path)
    {
        std::string rows;
        for (const Field& field : members(table)) {
            const std::string key = joinKeys(path, field.key);
            const bool hasDefault = !field.fallback.isNull() && !field.fallback.isTable();
            const std::string fallback =
                hasDefault ? fmt::format("`{}`", toTomlValue(field.fallback)) : "";
            const std::string twin = firstTwin(field, fmt::format("`{}` of `{}`", key, kind));
            rows +=
                fmt::format("| `{}` | {} | {} | {}{} |\n", key, typeName(field),
                            field.required ? "required" : fallback, escaped(explain(field)),
                            twin.empty() ? "" : fmt::format(" Its keys are those of {}.", twin));
            if (twin.empty()) {
                rows += of(field, kind, field.type == FieldType::Map ? key + ".NAME" : key);
            }
        }
        return rows;
    }

private:
    static std::string escaped(std::string_view text)
    {
        std::string out;
        for (const char letter : text) {
            out += letter == '|' ? std::string("\\|") : std::string(1, letter);
        }
        return out;
    }

    std::string firstTwin(const Field& field, const std::string& name)
    {
        std::string content;
        for (const Field& member : members(field)) {
            content += member.key + explain(member);
        }
        const auto [entry, isNew] = seen_.emplace(content, name);
        return isNew || content.empty() ? "" : entry->second;
    }

    std::map<std::string, std::string> seen_;
};

} // namespace

std::string jobTemplate(const JobKind& kind)
{
    const Value values = complete(kind.schema, parseToml(kind.starter));
    const auto comment = [&](const std::string& key) {
        const Field* field = kind.schema.find(key);
        return field == nullptr || field->label.empty() ? "" : explain(*field);
    };
    std::string absent;
    listAbsentKeys(absent, kind.schema, values, "");
    return fmt::format("# {}\nkind = \"{}\"\n{}{}{}", kind.summary, kind.name,
                       toToml(values, comment), absent.empty() ? "" : "\n# Further keys:\n",
                       absent);
}

std::string jobReference()
{
    std::string page =
        "# Job reference\n\n"
        "`trigon-engine reference` prints this page from the jobs' declarations.\n\n"
        "A job is a TOML file whose `kind` is one of the headings below. It may state\n"
        "`trigon_format = 1`. Paths are relative to the job file. An *axis* is\n"
        "`{ min, max, count, scale = \"linear\" | \"log\" }` or `{ edges = [...] }`.\n";
    ReferenceRows rows;
    for (const Solver* solver : solvers()) {
        const JobKind& kind = *solver->kind;
        page += fmt::format(
            "\n## `{}`\n\n{}\n\n| Key | Type | Default | Meaning |\n|---|---|---|---|\n{}",
            kind.name, kind.summary, rows.of(kind.schema, kind.name, ""));
    }
    return page;
}

} // namespace trigon::cli
