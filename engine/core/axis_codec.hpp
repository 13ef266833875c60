#pragma once

#include "core/axis.hpp"
#include "core/schema.hpp"

namespace trigon {

/// `{ min, max, count, scale = "linear" | "log" }` or `{ edges = [...] }`.
template <>
struct Codec<Axis> {
    static void declare(Field& field);
    static Axis read(const Value& value, const std::filesystem::path& directory);
};

} // namespace trigon
