#include "io/table_source.hpp"

#include "core/cache.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <cmath>

namespace trigon {
namespace {

std::string stampOf(const io::ColumnRef& column)
{
    const auto* name = std::get_if<std::string>(&column);
    return name != nullptr ? fmt::format("{:?}", *name)
                           : std::to_string(std::get<std::size_t>(column));
}

} // namespace

io::ColumnRef Codec<io::ColumnRef>::read(const Value& value,
                                         const std::filesystem::path& /*directory*/)
{
    if (value.isText() && !trimmed(value.text()).empty()) {
        return value.text();
    }
    if (value.isInteger() && value.integer() >= 0) {
        return static_cast<std::size_t>(value.integer());
    }
    throw InputError("must be a column's name, or its index counted from 0.");
}

io::ColumnMap Codec<io::ColumnMap>::read(const Value& value,
                                         const std::filesystem::path& /*directory*/)
{
    io::ColumnMap map;
    const auto add = [&](const std::string& role, const std::string& key, const Value& item) {
        map.entries.push_back({role, readAs<std::vector<io::ColumnRef>>(item, key)});
        if (map.entries.back().factors.empty()) {
            throw InputError(key, "names no column.");
        }
    };
    if (value.isTable()) {
        for (const auto& [role, item] : value.table()) {
            add(role, role, item);
        }
    } else if (value.isList()) {
        for (const Value& item : value.list()) {
            add("", std::to_string(map.entries.size()), item);
        }
    } else {
        add("", "", value);
    }
    return map;
}

namespace io {

std::string TableSource::stamp() const
{
    std::string text;
    for (const std::filesystem::path& file : files) {
        text += fileStamp(file) + '\n';
    }
    for (const auto& [role, factors] : columns.entries) {
        text += fmt::format("column {}", role);
        for (const ColumnRef& factor : factors) {
            text += ' ' + stampOf(factor);
        }
    }
    for (const Cut& cut : cuts) {
        text += fmt::format("cut {} {} {}", stampOf(cut.column), cut.min.value_or(NAN),
                            cut.max.value_or(NAN));
    }
    if (lengthUnit) {
        text += choiceName(*lengthUnit);
    }
    if (subsample) {
        text += fmt::format("subsample {} {}", subsample->count, subsample->seed);
    }
    return text;
}

void describe(Schema<Cut>& schema)
{
    schema.add("column", &Cut::column, "Column").required();
    schema.add("min", &Cut::min, "At least");
    schema.add("max", &Cut::max, "Below");
    schema.check([](const Cut& cut) {
        if (cut.min && cut.max && *cut.min > *cut.max) {
            throw InputError("max", fmt::format("must not be below min ({}).", *cut.min));
        }
    });
}

void describe(Schema<Subsample>& schema)
{
    schema.add("count", &Subsample::count, "Rows").required().atLeast(0);
    schema.add("seed", &Subsample::seed, "Seed");
}

void describe(Schema<TableSource>& schema)
{
    describeTable(schema);
}

} // namespace io
} // namespace trigon
