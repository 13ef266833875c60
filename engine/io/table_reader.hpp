#pragma once

#include "io/table/table_file.hpp"
#include "io/table_source.hpp"

#include <functional>

namespace trigon::io {

/// One column that a job wants.
struct ColumnRequest {
    std::string role;
    std::vector<ColumnRef> factors; ///< columns, or arithmetic on them, to be multiplied
    bool integer = false;           ///< exactly, as int64; this takes one plain column
};

/// Says which columns to read from a file, given its names and types.
using ColumnChooser = std::function<std::vector<ColumnRequest>(const TableLayout&)>;

/// The requested columns of the rows that a `TableSource` selects. NaN and infinities are kept.
struct Table {
    struct Column : ColumnValues {
        std::string role;
        std::string label; ///< its name in quotes, or its index
    };
    struct File {
        std::string name;
        std::size_t firstRow = 0; ///< among the rows of all files, before any are left out
        std::vector<LineRun> lines;
    };

    std::size_t rows = 0;
    std::vector<Column> columns; ///< as requested; none if every file is blank
    std::size_t rowsCut = 0;
    std::vector<File> files;
    std::vector<std::size_t> origins; ///< each row's number among all; empty if none is left out

    /// Null if no column has this role.
    [[nodiscard]] const Column* find(std::string_view role) const;
    /// "galaxies.csv:1041" or "galaxies.fits, row 1040", counted from 1: the start of an error.
    [[nodiscard]] std::string locate(std::size_t row) const;
};

/// Reads the files, applies the cuts and draws the subsample. `choose` interprets `source.columns`
/// as the job defines it. Logs the columns taken and the rows left out.
Table readTable(const TableSource& source, const ColumnChooser& choose, Sink& sink);

} // namespace trigon::io
