#pragma once

#include "io/table/text_fields.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::io {

/// One of the first lines of a text table that are neither blank nor comments.
struct SampleLine {
    std::string_view text;
    std::size_t number = 0;
    std::vector<std::string_view> fields;
    std::size_t filled = 0;  ///< fields up to the last that is not empty
    std::size_t numbers = 0; ///< fields that are numbers
};

/// The first lines of a text table as they read with one separator.
struct TextSample {
    TextSample(std::string_view text, Separator separator);

    Separator separator;
    std::vector<SampleLine> lines;
    std::vector<std::pair<std::size_t, std::string_view>>
        comments; ///< by line, without their marks
    /// Of the header, if any row agrees; else the commonest count among lines with numbers, or 0.
    std::size_t fields = 0;
    bool headed = false;      ///< whether a header has several names, and some row as many fields
    std::size_t filled = 0;   ///< the most that those lines fill
    std::size_t numbers = 0;  ///< their commonest count of numbers
    std::size_t firstRow = 0; ///< the first line that is surely a row
    double evenShare = 0;     ///< of the lines from there on, those that have `fields` fields
    double digitShare = 0;    ///< of their digits, those that stand in numbers

    [[nodiscard]] bool decimalComma() const { return separator != Separator::Comma; }
    [[nodiscard]] bool fitsAsRow(const SampleLine& line) const
    {
        return line.fields.size() >= filled && line.filled <= fields;
    }
    [[nodiscard]] bool fitsAsNames(const std::vector<std::string>& names) const
    {
        return names.size() >= filled && names.size() <= fields;
    }
};

/// The fields of a header, less empty ones at its end. A unit in brackets stays with its name.
std::vector<std::string> splitNames(std::string_view line, Separator separator);

/// The sample of the first separator that gives the names and the rows the same number of fields,
/// or failing that, of the one that makes the most sense of the rows.
TextSample bestSample(std::string_view text);

} // namespace trigon::io
