#include "app/jobs/job_paths.hpp"

#include <algorithm>

namespace trigon::app {

Value withPaths(const Field& field, const Value& values, const PathMap& map)
{
    if (field.type == FieldType::Path && values.isText() && !values.text().empty()) {
        return map(values.text()).string();
    }
    if (field.type == FieldType::List && !values.isList()) {
        return withPaths(field.children.front(), values, map);
    }
    if (field.type == FieldType::List) {
        Value::List items;
        for (const Value& item : values.list()) {
            items.push_back(withPaths(field.children.front(), item, map));
        }
        return items;
    }
    Value mapped = values;
    if (values.isTable()) {
        for (const auto& [key, value] : values.table()) {
            const auto member = std::ranges::find(field.children, key, &Field::key);
            if (member != field.children.end()) {
                mapped.set(key, withPaths(*member, value, map));
            }
        }
    }
    return mapped;
}

std::string pathFrom(const std::filesystem::path& directory, const std::filesystem::path& file)
{
    const std::filesystem::path relative = file.lexically_relative(directory);
    return relative.empty() || *relative.begin() == ".." ? file : relative;
}

Value relocated(const Field& field, const Value& values, const std::filesystem::path& from,
                const std::filesystem::path& to)
{
    return withPaths(field, values, [&](const std::filesystem::path& file) {
        return pathFrom(to, (from / file).lexically_normal());
    });
}

} // namespace trigon::app
