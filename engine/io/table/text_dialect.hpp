#pragma once

#include "io/table/table_file.hpp"
#include "io/table/text_fields.hpp"

namespace trigon::io {

/// How a text table is laid out.
struct TextDialect {
    Separator separator = Separator::Spaces;
    bool decimalComma = false;       ///< seen in the first rows
    bool mayGroupThousands = false;  ///< those commas could also be read so
    std::vector<ColumnInfo> columns; ///< every row has at least this many fields
    std::size_t mostFields = 0;      ///< and any after this many are empty
    std::size_t bodyOffset = 0;      ///< where the rows start
    std::size_t bodyLine = 1;
    std::optional<std::int64_t> statedRows;
    std::vector<std::size_t> titleLines; ///< neither rows, names, comments nor blank
    bool hasHeader = false;              ///< a line of names that is no comment
};

/// Finds the separator, the names and the first row from the first lines of decoded text.
TextDialect findDialect(std::string_view text, std::string_view fileName);

} // namespace trigon::io
