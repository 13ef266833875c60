#pragma once

#include "core/array.hpp"
#include "core/value.hpp"

#include <functional>
#include <map>
#include <string>
#include <string_view>

namespace trigon {

/// Named arrays with attributes: a picture of the work so far, a finished result or a checkpoint.
/// Names are paths in the result file without the leading slash, such as "counts/DDD".
struct Frame {
    std::map<std::string, Array, std::less<>> arrays;
    /// Flags, numbers, text, or lists of numbers. "halos/box" is the attribute "box" of "halos".
    Value attributes;

    void put(const std::string& name, Array array);
    [[nodiscard]] bool has(std::string_view name) const;
    /// Throws if there is no such array.
    [[nodiscard]] const Array& at(std::string_view name) const;
    /// Adds or replaces the arrays and attributes of `other`, under the group `prefix`.
    void merge(const Frame& other, std::string_view prefix = "");
    [[nodiscard]] std::size_t bytes() const;
};

} // namespace trigon
