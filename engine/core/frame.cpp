#include "core/frame.hpp"

#include "core/error.hpp"

#include <fmt/format.h>

#include <utility>

namespace trigon {

void Frame::put(const std::string& name, Array array)
{
    arrays.insert_or_assign(name, std::move(array));
}

bool Frame::has(std::string_view name) const
{
    return arrays.contains(name);
}

const Array& Frame::at(std::string_view name) const
{
    const auto entry = arrays.find(name);
    if (entry == arrays.end()) {
        throw Error(fmt::format("There is no dataset /{}.", name));
    }
    return entry->second;
}

void Frame::merge(const Frame& other, std::string_view prefix)
{
    const std::string group = prefix.empty() ? "" : fmt::format("{}/", prefix);
    for (const auto& [name, array] : other.arrays) {
        put(group + name, array);
    }
    for (const auto& [name, value] : other.attributes.table()) {
        attributes.set(group + name, value);
    }
}

std::size_t Frame::bytes() const
{
    std::size_t total = 0;
    for (const auto& [name, array] : arrays) {
        total += array.bytes().size();
    }
    return total;
}

} // namespace trigon
