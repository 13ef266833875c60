#include "io/table/text_dialect.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"
#include "io/table/comment_names.hpp"
#include "io/table/text_sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

namespace trigon::io {
namespace {

std::size_t roleNamesIn(const SampleLine& line)
{
    return std::ranges::count_if(line.fields, isRoleName);
}

bool isUnit(std::string_view field)
{
    constexpr std::array units{"deg", "degree", "degrees", "°",   "rad",   "arcmin", "arcsec",
                               "mpc", "kpc",    "pc",      "mag", "mpc/h", "kpc/h",  "km/s",
                               "m",   "cm",     "mm",      "nm",  "kg",    "s",      "ns",
                               "kev", "mev",    "gev",     "%",   "unit",  "units"};
    constexpr std::array types{"int",   "long",   "integer", "int32",   "int64", "real",
                               "float", "double", "float32", "float64", "char",  "string"};
    const std::string word = lowercase(field);
    const auto holds = [&](const char* part) { return word.find(part) != std::string::npos; };
    return field.starts_with('[') || field.starts_with('(') ||
           std::ranges::count(units, word) + std::ranges::count(types, word) > 0 ||
           (std::ranges::any_of(std::array{"mpc", "kpc", "msun"}, holds) && !holds("[") &&
            !holds("(") && !holds("_"));
}

/// A row of units, types or dashes, as may stand between the names and the numbers.
bool isSubheading(const SampleLine& line)
{
    const std::size_t units = std::ranges::count_if(line.fields, isUnit);
    const std::size_t empty = std::ranges::count(line.fields, "");
    const bool dashes = line.text.find_first_not_of("-=+|: \t\r,;") == std::string_view::npos &&
                        line.text.find_first_of("-=") != std::string_view::npos;
    return line.numbers == 0 && (dashes || 2 * units + empty >= line.fields.size() + 1);
}

/// Of the lines above the rows that could name the columns, the likeliest.
std::optional<std::size_t> findHeader(const TextSample& sample)
{
    const bool hasRows = sample.fields > 0;
    std::optional<std::size_t> header;
    std::tuple<std::size_t, bool, std::size_t> best;
    for (std::size_t i = 0; i < (hasRows ? sample.firstRow : sample.lines.size()); ++i) {
        const SampleLine& line = sample.lines[i];
        const std::vector<std::string> names = splitNames(line.text, sample.separator);
        if ((line.numbers > 0 && roleNamesIn(line) < 2) ||
            (hasRows && !sample.fitsAsNames(names))) {
            continue;
        }
        const std::tuple merit{roleNamesIn(line), !isSubheading(line),
                               std::set(names.begin(), names.end()).size()};
        if (!header || merit > best || (merit == best && hasRows)) {
            header = i;
            best = merit;
        }
    }
    return header;
}

bool isRowCount(const TextSample& sample, const SampleLine& line)
{
    return sample.filled > 1 && line.filled == 1 &&
           line.fields[0].find_first_not_of("0123456789") == std::string_view::npos;
}

/// Whatever may be a row, even a broken one, is read as one, so that none is lost as a title.
std::size_t findBody(const TextSample& sample, std::optional<std::size_t> header)
{
    const auto mayBeRow = [&](const SampleLine& line) {
        if (header) {
            return !isSubheading(line);
        }
        return line.numbers > 0 && !isRowCount(sample, line) &&
               (sample.fitsAsRow(line) || line.numbers == line.filled ||
                2 * line.numbers > sample.numbers);
    };
    std::size_t body = header ? *header + 1 : 0;
    while (body < sample.lines.size() && !mayBeRow(sample.lines[body])) {
        ++body;
    }
    return body;
}

/// A header with too few or too many names must not pass for a title.
void refuseUnevenHeader(const TextSample& sample, const SampleLine& line, std::string_view fileName)
{
    const auto namesRoles = [&](Separator separator) {
        return std::ranges::count_if(splitFields(line.text, separator), isRoleName) > 1;
    };
    const bool split = sample.separator != Separator::Spaces && line.filled > 1;
    if (line.numbers > 0 ||
        (!split &&
         std::ranges::none_of(std::array{Separator::Spaces, Separator::Comma, Separator::Semicolon},
                              namesRoles))) {
        return;
    }
    const bool splitDecimals = sample.separator == Separator::Comma && sample.filled > line.filled;
    throw InputError(fmt::format(
        "{}:{}: the header has {} field{}, but the rows have {} (separator: {}). {}", fileName,
        line.number, line.filled, line.filled == 1 ? "" : "s", sample.filled,
        separatorName(sample.separator),
        splitDecimals ? "Decimal commas need another separator, such as semicolons; text that "
                        "holds commas needs quotes."
                      : "Give each column one name, use one separator throughout, and put text "
                        "that holds it in quotes. Start a title with #."));
}

/// A column in which most cells are numbers is one of numbers; the other cells are faults.
void findTypes(const TextSample& sample, std::size_t body, TextDialect& dialect)
{
    for (std::size_t column = 0; column < dialect.columns.size(); ++column) {
        std::size_t numbers = 0;
        bool whole = true;
        for (const SampleLine& line : std::span(sample.lines).subspan(body)) {
            const std::string_view field = column < line.fields.size() ? line.fields[column] : "";
            if (const auto number = parseNumber(field, sample.decimalComma())) {
                ++numbers;
                whole = whole && field.find_first_not_of("+-0123456789") == std::string_view::npos;
                dialect.decimalComma = dialect.decimalComma || number->mark == ',';
            }
        }
        const ColumnType numeric = whole ? ColumnType::Integer : ColumnType::Real;
        dialect.columns[column].type =
            2 * numbers >= sample.lines.size() - body ? numeric : ColumnType::Text;
    }
}

/// Whether the commas could as well group the thousands of whole numbers: each has three digits
/// behind it, and other numbers have none.
bool mayGroupThousands(const TextSample& sample, std::size_t body)
{
    bool plain = false;
    for (const SampleLine& line : std::span(sample.lines).subspan(body)) {
        for (std::string_view field : line.fields) {
            if (const auto number = parseNumber(field, true)) {
                field.remove_prefix(field.starts_with('-') ? 1 : 0);
                const std::size_t whole = std::min(field.find(','), field.size());
                if (whole > 3 ||
                    (number->mark != 0 && (field.size() != whole + 4 || field[0] == '0'))) {
                    return false;
                }
                plain = plain || number->mark == 0;
            }
        }
    }
    return plain;
}

/// Text in which no separator finds a number must not pass for an empty table.
void refuseProse(const TextSample& sample, const TextDialect& dialect, std::string_view fileName)
{
    if (sample.fields == 0 && sample.lines.size() > 1 &&
        std::ranges::none_of(dialect.columns, isRoleName, &ColumnInfo::name)) {
        const SampleLine& line = sample.lines.back();
        throw InputError(fmt::format(
            "{} has no columns of numbers. Line {} reads {:?}. Separate bare numbers with tabs, "
            "semicolons, commas or spaces, and put no quotes round a whole row.",
            fileName, line.number, trimmed(line.text).substr(0, 60)));
    }
}

} // namespace

TextDialect findDialect(std::string_view text, std::string_view fileName)
{
    const TextSample sample = bestSample(text);
    TextDialect dialect{.separator = sample.separator, .bodyOffset = text.size()};
    if (sample.lines.empty()) {
        return dialect;
    }
    const std::optional<std::size_t> header = findHeader(sample);
    const std::size_t body = findBody(sample, header);
    if (body < sample.lines.size()) {
        dialect.bodyOffset = sample.lines[body].text.data() - text.data();
        dialect.bodyLine = sample.lines[body].number;
    }
    for (std::size_t i = 0; i < body; ++i) {
        const SampleLine& line = sample.lines[i];
        if (isRowCount(sample, line) && !dialect.statedRows) {
            dialect.statedRows = parseInteger(line.fields[0], false).value_or(-1);
        } else if (i != header) {
            dialect.titleLines.push_back(line.number);
            if (!header) {
                refuseUnevenHeader(sample, line, fileName);
            }
        }
    }
    dialect.hasHeader = header.has_value();
    for (std::string& name : header ? splitNames(sample.lines[*header].text, sample.separator)
                                    : namesInComments(sample, dialect.bodyLine)) {
        dialect.columns.push_back({std::move(name)});
    }
    dialect.mostFields = std::max(sample.fields, dialect.columns.size());
    findTypes(sample, body, dialect);
    dialect.mayGroupThousands = dialect.decimalComma && mayGroupThousands(sample, body);
    refuseProse(sample, dialect, fileName);
    return dialect;
}

} // namespace trigon::io
