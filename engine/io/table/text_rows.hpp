#pragma once

#include "io/table/text_dialect.hpp"

namespace trigon::io {

struct BadRow {
    std::size_t line = 0;
    std::string problem; ///< what is wrong, and the likely cure
};

struct TextRows {
    static constexpr std::size_t mostListed = 20;

    FileRows rows;
    std::size_t badCount = 0;
    std::vector<BadRow> bad; ///< the first `mostListed`
};

enum class RowScan : std::uint8_t {
    Read,  ///< keeps the numbers, and stops soon after a bad row
    Check, ///< keeps none, and goes on to the end
};

/// Parses the rows of a text table on all threads.
TextRows scanRows(std::string_view text, const TextDialect& dialect, const TableLayout& layout,
                  const std::vector<ColumnNeed>& needs, RowScan scan, Sink& sink);

} // namespace trigon::io
