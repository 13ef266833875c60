#include "io/file_content.hpp"
#include "io/table/binary_table.hpp"

#include <fitsio.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace trigon::io {
namespace {

struct CloseFits {
    void operator()(fitsfile* file) const
    {
        int status = 0;
        fits_close_file(file, &status);
    }
};

ColumnType typeOf(int scaledCode)
{
    constexpr std::array integers{TLOGICAL, TBYTE, TSBYTE, TSHORT,    TUSHORT,   TINT,
                                  TUINT,    TLONG, TULONG, TLONGLONG, TULONGLONG};
    if (scaledCode == TFLOAT || scaledCode == TDOUBLE) {
        return ColumnType::Real;
    }
    return std::ranges::count(integers, scaledCode) > 0 ? ColumnType::Integer : ColumnType::Text;
}

/// The first table of a FITS file. CFITSIO applies TSCAL and TZERO.
class FitsTable final : public BinaryTable {
public:
    FitsTable(const std::filesystem::path& file, Sink& sink) : BinaryTable(file, "FITS")
    {
        open(file, sink);
        int kind = IMAGE_HDU;
        while (kind == IMAGE_HDU && status_ == 0) {
            fits_movrel_hdu(fits_.get(), 1, &kind, &status_);
        }
        if (status_ == END_OF_FILE) {
            refuse("this FITS file holds no table, or is cut short.");
        }
        int fields = 0;
        fits_get_num_cols(fits_.get(), &fields, &status_);
        const std::size_t rows = countRows();
        for (int number = 1; number <= fields; ++number) {
            addField(number, rows);
        }
    }

protected:
    void readReals(std::size_t column, std::size_t firstRow, std::span<double> values) override
    {
        // Only integers have a TNULL. A null value of 0 turns the search for it off.
        const int stored = elements_[column].storedCode;
        readCells(column, firstRow, values, TDOUBLE,
                  stored == TFLOAT || stored == TDOUBLE ? 0.0 : std::nan(""));
    }

    void readIntegers(std::size_t column, std::size_t firstRow,
                      std::span<std::int64_t> values) override
    {
        readCells(column, firstRow, values, TLONGLONG, std::int64_t{0});
    }

    std::string readText(std::size_t column, std::size_t row) override
    {
        const Element& element = elements_[column];
        if (element.storedCode != TSTRING || element.textWidth > 4096) {
            return {};
        }
        std::vector<char> text(element.textWidth + 1);
        char* start = text.data();
        int status = 0; // a cell that cannot be shown stays blank
        fits_read_col(fits_.get(), TSTRING, element.field, row + 1, 1, 1, nullptr,
                      static_cast<void*>(&start), nullptr, &status);
        return text.data();
    }

    /// As many as fit CFITSIO's buffers, so that each byte comes from the disk once.
    [[nodiscard]] std::size_t rowsAtOnce() const override
    {
        long rows = 1;
        int status = 0;
        fits_get_rowsize(fits_.get(), &rows, &status);
        return std::max(rows, 1L);
    }

private:
    /// One of the `repeat` numbers that a field has in each row.
    struct Element {
        int field = 0;
        int storedCode = 0;
        std::size_t index = 0;
        std::size_t repeat = 1;
        std::size_t textWidth = 0;
    };

    void check() const
    {
        if (status_ != 0) {
            std::array<char, FLEN_STATUS> text{};
            fits_get_errstatus(status_, text.data());
            fits_clear_errmsg();
            refuse(fmt::format("the FITS file is damaged or cut short ({}). Copy or download it "
                               "again.",
                               text.data()));
        }
    }

    void open(const std::filesystem::path& file, Sink& sink)
    {
        fitsfile* fits = nullptr;
        if (isGzipped(file)) { // CFITSIO would unpack it too, but with no limit and no Cancel
            unpacked_ = readContent(file, std::string::npos, &sink);
            memory_ = unpacked_.data();
            size_ = unpacked_.size();
            fits_open_memfile(&fits, "unpacked", READONLY, &memory_, &size_, 0, nullptr, &status_);
        } else {
            size_ = std::filesystem::file_size(file);
            fits_open_diskfile(&fits, std::filesystem::absolute(file).c_str(), READONLY, &status_);
        }
        fits_.reset(fits);
        check();
    }

    std::size_t countRows()
    {
        LONGLONG rows = 0;
        LONGLONG dataStart = 0;
        double rowBytes = 0;
        fits_get_num_rowsll(fits_.get(), &rows, &status_);
        fits_get_hduaddrll(fits_.get(), nullptr, &dataStart, nullptr, &status_);
        fits_read_key(fits_.get(), TDOUBLE, "NAXIS1", &rowBytes, nullptr, &status_);
        check();
        requireBytes(rows, static_cast<double>(dataStart) + rowBytes * static_cast<double>(rows),
                     size_);
        return rows;
    }

    void addField(int number, std::size_t rows)
    {
        std::array<char, FLEN_VALUE> name{};
        int missing = 0;
        fits_read_key(fits_.get(), TSTRING, fmt::format("TTYPE{}", number).c_str(), name.data(),
                      nullptr, &missing);
        int storedCode = 0;
        int scaledCode = 0;
        LONGLONG repeat = 0;
        LONGLONG width = 0;
        fits_get_coltypell(fits_.get(), number, &storedCode, &repeat, &width, &status_);
        fits_get_eqcoltypell(fits_.get(), number, &scaledCode, nullptr, nullptr, &status_);
        check();
        const std::size_t length = repeat;
        const ColumnType type =
            length == 0 || length > longestVector ? ColumnType::Text : typeOf(scaledCode);
        const std::size_t count = type == ColumnType::Text ? 1 : length;
        for (std::size_t index = 0; index < count; ++index) {
            addColumn({count == 1 ? name.data() : elementName(name.data(), index), type}, rows);
            elements_.push_back({number, storedCode, index, count,
                                 static_cast<std::size_t>(std::max(repeat, width))});
        }
    }

    template <typename T>
    void readCells(std::size_t column, std::size_t firstRow, std::span<T> values, int code, T null)
    {
        const Element& element = elements_[column];
        const auto readAs = [&]<typename Cell>(int cellCode, Cell cellNull) {
            std::vector<Cell> cells(values.size() * element.repeat);
            int anyNull = 0;
            fits_read_col(fits_.get(), cellCode, element.field, firstRow + 1, 1, cells.size(),
                          &cellNull, cells.data(), &anyNull, &status_);
            check();
            for (std::size_t row = 0; row < values.size(); ++row) {
                values[row] = cells[row * element.repeat + element.index];
            }
        };
        if (element.storedCode == TLOGICAL) {
            readAs(TLOGICAL, std::uint8_t{0});
        } else {
            readAs(code, null);
        }
    }

    std::string unpacked_;
    void* memory_ = nullptr; ///< CFITSIO keeps the addresses of this and `size_`
    std::size_t size_ = 0;
    std::unique_ptr<fitsfile, CloseFits> fits_;
    int status_ = 0; ///< once set, it makes every call do nothing
    std::vector<Element> elements_;
};

} // namespace

std::unique_ptr<TableFile> openFitsTable(const std::filesystem::path& file, std::string_view head,
                                         Sink& sink)
{
    return head.starts_with("SIMPLE  =") ? std::make_unique<FitsTable>(file, sink) : nullptr;
}

} // namespace trigon::io
