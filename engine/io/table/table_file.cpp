#include "io/table/table_file.hpp"

#include "core/huge_pages.hpp"
#include "core/memory.hpp"
#include "io/file_content.hpp"

#include <fmt/format.h>

#include <array>

namespace trigon::io {
namespace {

using namespace std::string_view_literals;

/// Names the formats that people mistake for tables that we read.
void refuseForeign(const std::filesystem::path& file, std::string_view head)
{
    constexpr std::string_view unpack = "Unpack it; only gzip is read as it is.";
    constexpr std::string_view convert = "Save the table as CSV, FITS, HDF5 or .npy.";
    constexpr std::array<std::array<std::string_view, 3>, 17> formats{{
        {"PK\x03\x04", "a workbook, .npz or other zip archive", convert},
        {"\xD0\xCF\x11\xE0", "an Excel workbook", convert},
        {"PAR1\x15", "a Parquet file", convert},
        {"root\0"sv, "a ROOT file", convert},
        {"%PDF-", "a PDF document", convert},
        {"<?xml", "an XML file", convert},
        {"<!DOCTYPE", "a web page", "Download the table itself."},
        {"<!doctype", "a web page", "Download the table itself."},
        {"<html", "a web page", "Download the table itself."},
        {"<VOTABLE", "a VOTable", convert},
        {"{\\rtf", "rich text", "Save it as plain text."},
        {"{\"", "JSON", convert},
        {"[{", "JSON", convert},
        {"version https://git-lfs", "a pointer of Git LFS", "Fetch the file with git lfs pull."},
        {"BZh91AY", "packed with bzip2", unpack},
        {"\xFD\x37zXZ", "packed with xz", unpack},
        {"\x28\xB5\x2F\xFD", "packed with zstd", unpack},
    }};
    for (const auto& [signature, what, cure] : formats) {
        if (head.starts_with(signature)) {
            throw InputError(fmt::format("{} is {}. {}", file.filename().string(), what, cure));
        }
    }
}

} // namespace

std::string TableLayout::label(std::size_t column) const
{
    const std::string& name = columns.at(column).name;
    return name.empty() ? std::to_string(column) : '"' + name + '"';
}

void FileRows::allocate(const TableLayout& layout, const std::vector<ColumnNeed>& needs,
                        std::size_t rows)
{
    double bytesPerRow = 0;
    for (const ColumnNeed& need : needs) {
        bytesPerRow += (need.reals ? 8 : 0) + (need.integers ? 8 : 0);
    }
    requireMemory(bytesPerRow * static_cast<double>(rows),
                  fmt::format("The {} rows of {}", rows, layout.fileName()),
                  "If the file is sound, split it and use a part.");
    count = rows;
    columns.resize(needs.size());
    for (std::size_t i = 0; i < needs.size(); ++i) { // may throw, which the next loop must not
        reserveInHugePages(columns[i].reals, needs[i].reals ? rows : 0);
        reserveInHugePages(columns[i].integers, needs[i].integers ? rows : 0);
    }
#pragma omp parallel for schedule(dynamic) if (rows > 100'000)
    for (std::size_t i = 0; i < needs.size(); ++i) {
        columns[i].reals.resize(needs[i].reals ? rows : 0);
        columns[i].integers.resize(needs[i].integers ? rows : 0);
    }
}

std::unique_ptr<TableFile> openTable(const std::filesystem::path& file, Sink& sink,
                                     std::optional<LengthUnit> snapshotUnit)
{
    const std::string head = readContent(file, 8192);
    // Given a file that is not its own, HDF5 loads all its plugins in search of a reader.
    const bool hdf5 = head.find("\x89HDF") != std::string::npos;
    if (auto table = hdf5 ? openSnapshotTable(file, snapshotUnit) : nullptr) {
        return table;
    }
    for (const auto open : {openFitsTable, openHdf5Table, openNpyTable}) {
        if (auto table = open(file, head, sink)) {
            return table;
        }
    }
    refuseForeign(file, head);
    return openTextTable(file, sink);
}

} // namespace trigon::io
