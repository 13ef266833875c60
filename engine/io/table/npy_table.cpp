#include "io/file_content.hpp"
#include "io/table/binary_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstring>

namespace trigon::io {
namespace {

/// Walks through the Python literal that is a .npy header.
class HeaderCursor {
public:
    /// Starts at the value of `key`.
    HeaderCursor(std::string_view header, std::string_view key)
    {
        if (const std::size_t at = header.find(fmt::format("'{}':", key));
            at != std::string::npos) {
            rest_ = header.substr(at + key.size() + 3);
        }
    }

    /// Passes over `token` if it is next. Commas count as spaces.
    bool take(std::string_view token)
    {
        rest_.remove_prefix(std::min(rest_.find_first_not_of(" ,"), rest_.size()));
        const bool found = rest_.starts_with(token);
        rest_.remove_prefix(found ? token.size() : 0);
        return found;
    }

    std::string_view text()
    {
        const std::string_view content = take("'") ? rest_.substr(0, rest_.find('\'')) : "";
        rest_.remove_prefix(content.size());
        take("'");
        return content;
    }

    /// Empty if no tuple is next.
    std::vector<std::size_t> tuple()
    {
        std::vector<std::size_t> items;
        for (bool open = take("("); open && !take(")"); take("L")) {
            const auto [end, error] =
                std::from_chars(rest_.begin(), rest_.end(), items.emplace_back());
            rest_ = {end, rest_.end()};
            open = error == std::errc{};
        }
        return items;
    }

private:
    std::string_view rest_;
};

/// Where a column's cells lie, and their type as NumPy spells it.
struct Cells {
    char kind = 'V';
    std::size_t size = 0;
    bool swapped = false;
    std::size_t offset = 0;

    [[nodiscard]] ColumnType type() const
    {
        if (kind == 'f' && (size == 4 || size == 8)) {
            return ColumnType::Real;
        }
        const bool integer = kind == 'i' || kind == 'u' || kind == 'b';
        return integer && std::has_single_bit(size) && size <= 8 ? ColumnType::Integer
                                                                 : ColumnType::Text;
    }
};

/// A 1-D or 2-D array, or a 1-D array of records.
class NpyTable final : public BinaryTable {
public:
    NpyTable(const std::filesystem::path& file, Sink& sink)
        : BinaryTable(file, "npy"), content_(readContent(file, std::string::npos, &sink))
    {
        const std::string_view header = splitOffHeader();
        const std::vector<std::size_t> shape = HeaderCursor(header, "shape").tuple();
        HeaderCursor description(header, "descr");
        const bool records = description.take("[");
        if (shape.empty() || shape.size() > (records ? 1 : 2)) {
            refuse(fmt::format("the array has {} dimensions. Save one of shape (rows, columns).",
                               shape.size()));
        }
        rows_ = shape[0];
        if (records) {
            addRecord(description);
        } else {
            addMatrix(description.text(), shape.size() == 2 ? shape[1] : 1);
        }
        requireBytes(rows_, static_cast<double>(rows_) * static_cast<double>(stride_),
                     data_.size());
        if (!records && HeaderCursor(header, "fortran_order").take("True")) {
            for (Cells& cells : cells_) {
                cells.offset *= rows_;
                stride_ = cells.size;
            }
        }
    }

protected:
    void readReals(std::size_t column, std::size_t firstRow, std::span<double> values) override
    {
        readCells(cells_[column], firstRow, values);
    }

    void readIntegers(std::size_t column, std::size_t firstRow,
                      std::span<std::int64_t> values) override
    {
        readCells(cells_[column], firstRow, values);
    }

private:
    [[noreturn]] void refuseHeader() const
    {
        refuse("its .npy header is damaged, or describes objects or nested records. Save a plain "
               "array of numbers.");
    }

    std::string_view splitOffHeader()
    {
        const std::size_t start = content_.size() > 6 && content_[6] == 1 ? 10 : 12;
        std::size_t length = 0;
        for (std::size_t at = std::min(start, content_.size()); at > 8; --at) {
            length = 256 * length + static_cast<unsigned char>(content_[at - 1]);
        }
        if (start + length > content_.size()) {
            refuseHeader();
        }
        data_ = std::string_view(content_).substr(start + length);
        return std::string_view(content_).substr(start, length);
    }

    /// The next cell of a row, of a type such as "<f8".
    Cells nextCells(std::string_view type)
    {
        std::uint16_t size = 0;
        if (type.size() < 3 || std::from_chars(&type[2], type.end(), size).ec != std::errc{}) {
            refuseHeader();
        }
        const bool swapped = (type[0] == '>') != (std::endian::native == std::endian::big);
        const Cells cells{type[1], std::size_t{size} * (type[1] == 'U' ? 4 : 1), swapped, stride_};
        stride_ += cells.size;
        return cells;
    }

    void add(std::string name, const Cells& cells)
    {
        cells_.push_back(cells);
        addColumn({std::move(name), cells.type()}, rows_);
    }

    void addMatrix(std::string_view type, std::size_t columns)
    {
        if (columns == 0 || columns > std::max(longestVector, rows_) || columns > 4096) {
            refuse(fmt::format("the array has {} rows of {} columns. If its rows are the "
                               "coordinates, save its transpose.",
                               rows_, columns));
        }
        for (std::size_t column = 0; column < columns; ++column) {
            add("", nextCells(type));
        }
    }

    void addRecord(HeaderCursor& description)
    {
        while (description.take("(")) {
            const std::string name(description.text());
            const Cells first = nextCells(description.text());
            double count = 1;
            for (const std::size_t extent : description.tuple()) {
                count *= static_cast<double>(extent);
            }
            if (!description.take(")") || count > 1e9) {
                refuseHeader();
            }
            stride_ = first.offset + static_cast<std::size_t>(count) * first.size;
            if (!name.empty() && count <= longestVector) { // padding has no name
                addElements(name, first, static_cast<std::size_t>(count));
            }
        }
        if (cells_.empty()) {
            refuseHeader();
        }
    }

    void addElements(const std::string& name, Cells cells, std::size_t count)
    {
        for (std::size_t index = 0; index < count; ++index, cells.offset += cells.size) {
            add(count == 1 ? name : elementName(name, index), cells);
        }
    }

    template <typename Stored, typename T>
    void convert(const Cells& cells, std::size_t firstRow, std::span<T> values) const
    {
        for (std::size_t row = 0; row < values.size(); ++row) {
            std::array<char, sizeof(Stored)> bytes{};
            std::memcpy(bytes.data(), &data_[cells.offset + (firstRow + row) * stride_],
                        bytes.size());
            if (cells.swapped) {
                std::ranges::reverse(bytes);
            }
            values[row] = static_cast<T>(+std::bit_cast<Stored>(bytes));
        }
    }

    /// Converts from that one of the types which has the cells' size.
    template <typename... Stored, typename T>
    void convertBySize(const Cells& cells, std::size_t firstRow, std::span<T> values) const
    {
        ((sizeof(Stored) == cells.size ? convert<Stored>(cells, firstRow, values) : void()), ...);
    }

    template <typename T>
    void readCells(const Cells& cells, std::size_t firstRow, std::span<T> values) const
    {
        if (cells.kind == 'f') {
            convertBySize<float, double>(cells, firstRow, values);
        } else if (cells.kind == 'i') {
            convertBySize<std::int8_t, std::int16_t, std::int32_t, std::int64_t>(cells, firstRow,
                                                                                 values);
        } else {
            convertBySize<std::uint8_t, std::uint16_t, std::uint32_t, std::uint64_t>(
                cells, firstRow, values);
        }
    }

    std::string content_;
    std::string_view data_;
    std::size_t rows_ = 0;
    std::size_t stride_ = 0; ///< bytes from a cell to the one below it
    std::vector<Cells> cells_;
};

} // namespace

std::unique_ptr<TableFile> openNpyTable(const std::filesystem::path& file, std::string_view head,
                                        Sink& sink)
{
    return head.starts_with("\x93NUMPY") ? std::make_unique<NpyTable>(file, sink) : nullptr;
}

} // namespace trigon::io
