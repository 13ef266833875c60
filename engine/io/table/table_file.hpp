#pragma once

#include "core/sink.hpp"
#include "core/value.hpp"
#include "io/snapshot.hpp"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::io {

enum class ColumnType : std::uint8_t { Integer, Real, Text };

struct ColumnInfo {
    /// Empty if the file gives none. Element 1 of a vector is "NAME[1]"; HDF5 names are paths.
    std::string name;
    ColumnType type = ColumnType::Real; ///< of a text file: as its first rows suggest
};

/// What a table file says about itself.
struct TableLayout {
    std::filesystem::path file;
    std::string format;
    std::vector<ColumnInfo> columns; ///< none if the file is blank
    bool ordered = true;             ///< false if "the first columns" has no meaning
    std::optional<double> box;

    [[nodiscard]] std::string fileName() const { return file.filename().string(); }
    /// The column's name in quotes, or else its index.
    [[nodiscard]] std::string label(std::size_t column) const;
};

/// The forms in which a column is wanted.
struct ColumnNeed {
    bool reals = false;
    bool integers = false;
};

struct ColumnValues {
    std::vector<double> reals;
    std::vector<std::int64_t> integers;
};

/// From `row` on, rows stand on successive lines, starting at `line`.
struct LineRun {
    std::size_t row = 0;
    std::size_t line = 0;
};

struct FileRows {
    std::size_t count = 0;
    std::vector<ColumnValues> columns; ///< one for each column of the file
    std::vector<LineRun> lines;        ///< text only

    /// Sizes the needed columns for `rows` rows, or refuses them as too large for memory.
    void allocate(const TableLayout& layout, const std::vector<ColumnNeed>& needs,
                  std::size_t rows);
};

/// An open table of any format. A new format is a subclass, most easily of `BinaryTable`, and a
/// line in `openTable`.
class TableFile {
public:
    TableFile() = default;
    TableFile(const TableFile&) = delete;
    TableFile& operator=(const TableFile&) = delete;
    virtual ~TableFile() = default;

    [[nodiscard]] virtual const TableLayout& layout() const = 0;
    /// Every row. `needs` has an entry for each column.
    virtual FileRows read(const std::vector<ColumnNeed>& needs, Sink& sink) = 0;
    /// `rows`, `preview` and the format's own keys of `inspectTable`.
    virtual Value inspect(std::size_t previewRows, Sink& sink) = 0;
};

/// Tells the format by the file's content.
std::unique_ptr<TableFile> openTable(const std::filesystem::path& file, Sink& sink,
                                     std::optional<LengthUnit> snapshotUnit = std::nullopt);

/// Each is null unless `head`, the file's first bytes after unpacking, is of its format.
std::unique_ptr<TableFile> openFitsTable(const std::filesystem::path& file, std::string_view head,
                                         Sink& sink);
std::unique_ptr<TableFile> openHdf5Table(const std::filesystem::path& file, std::string_view head,
                                         Sink& sink);
std::unique_ptr<TableFile> openNpyTable(const std::filesystem::path& file, std::string_view head,
                                        Sink& sink);

/// Null unless the file is a GADGET or SWIFT snapshot.
std::unique_ptr<TableFile> openSnapshotTable(const std::filesystem::path& file,
                                             std::optional<LengthUnit> lengthUnit);

std::unique_ptr<TableFile> openTextTable(const std::filesystem::path& file, Sink& sink);

} // namespace trigon::io
