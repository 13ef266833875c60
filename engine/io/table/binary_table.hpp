#pragma once

#include "io/table/table_file.hpp"

#include <span>

namespace trigon::io {

/// A table whose columns have types and can be read by row range. A subclass lists the columns in
/// its constructor and reads ranges; this class checks sizes, reports progress and previews.
class BinaryTable : public TableFile {
public:
    /// A longer vector is a spectrum or an image rather than a row of columns.
    static constexpr std::size_t longestVector = 64;

    [[nodiscard]] const TableLayout& layout() const final { return layout_; }
    FileRows read(const std::vector<ColumnNeed>& needs, Sink& sink) final;
    Value inspect(std::size_t previewRows, Sink& sink) final;

protected:
    BinaryTable(const std::filesystem::path& file, std::string format);

    void addColumn(ColumnInfo column, std::size_t rows);
    TableLayout& editLayout() { return layout_; }
    /// Throws an `InputError` that starts with the file's name.
    [[noreturn]] void refuse(std::string_view problem) const;
    /// Refuses a file that has fewer bytes than its header's rows need.
    void requireBytes(std::size_t rows, double needed, std::size_t present) const;

    virtual void readReals(std::size_t column, std::size_t firstRow, std::span<double> values) = 0;
    /// Called only for columns of type `Integer`.
    virtual void readIntegers(std::size_t column, std::size_t firstRow,
                              std::span<std::int64_t> values) = 0;
    /// One cell of a `Text` column, for the preview.
    virtual std::string readText(std::size_t /*column*/, std::size_t /*row*/) { return {}; }
    /// How many rows of one column to read before turning to the next column.
    [[nodiscard]] virtual std::size_t rowsAtOnce() const { return std::size_t{1} << 20U; }

private:
    [[nodiscard]] std::size_t commonLength(const std::vector<ColumnNeed>& needs) const;
    void readWholeNumbers(std::size_t column, std::size_t firstRow, std::span<std::int64_t> values);
    std::string previewCell(std::size_t column, std::size_t row);

    TableLayout layout_;
    std::vector<std::size_t> lengths_;
};

/// "NAME[element]"
std::string elementName(std::string_view name, std::size_t element);

} // namespace trigon::io
