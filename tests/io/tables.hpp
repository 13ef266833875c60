#pragma once

#include "io/table_reader.hpp"

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::test {

using Columns = std::vector<std::vector<double>>;

/// Reads the table source `toml`, whose `columns` are required. The role "id" is read as integers.
io::Table readSource(std::string_view toml, const std::filesystem::path& directory,
                     Sink* sink = nullptr);

/// The real columns that the TOML value `columns` picks from a file.
Columns readColumns(const std::filesystem::path& file, std::string_view columns);

std::string gzipped(std::string_view content);

} // namespace trigon::test
