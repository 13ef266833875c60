#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace trigon {

struct TomlFault {
    std::uint32_t line = 0;
    std::uint32_t column = 0;
    std::string problem;
};

/// Finds what toml++ must not be given: keys so deep that they overflow its stack, and characters
/// beyond ASCII outside strings and comments, on which its behaviour is undefined.
std::optional<TomlFault> screenToml(std::string_view text);

} // namespace trigon
