#pragma once

#include "core/value.hpp"

#include <functional>
#include <string>
#include <string_view>

namespace trigon {

/// Syntax errors are reported as `sourceName`:line:column.
Value parseToml(std::string_view text, std::string_view sourceName = "job");

/// One TOML value, as on the right of `=`. What is no valid TOML, a bare word say, is a string.
Value parseTomlValue(std::string_view text);

/// The comment lines to put above a dotted key (without list indices); may be empty.
using TomlComments = std::function<std::string(const std::string& dottedKey)>;

/// A table as a document laid out as people write jobs: sections, with inline tables inside.
std::string toToml(const Value& document, const TomlComments& comments = {});

/// One value on one line.
std::string toTomlValue(const Value& value);

} // namespace trigon
