#include "io/table/text_rows.hpp"

#include "core/parallel_for.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace trigon::io {
namespace {

/// Whole lines that one thread parses. Its rows are first stored as if every line above were a row.
struct Piece {
    std::string_view text;
    std::size_t linesAbove = 0;
    std::size_t rows = 0;
    std::vector<LineRun> lines; ///< with rows counted within the piece
    std::size_t pointLine = 0;  ///< the last with a decimal point; 0 if there is none
    std::size_t commaLine = 0;
    std::size_t badCount = 0;
    std::vector<BadRow> bad;
};

std::size_t countLines(std::string_view text)
{
    std::size_t lines = text.ends_with('\n') ? 0 : 1;
    // Sums that fit a byte vectorise far better than std::count.
    for (constexpr std::size_t block = 128; text.size() >= block; text.remove_prefix(block)) {
        std::uint8_t breaks = 0;
        for (std::size_t i = 0; i < block; ++i) {
            breaks += text[i] == '\n' ? 1 : 0;
        }
        lines += breaks;
    }
    return lines + std::ranges::count(text, '\n');
}

/// Returns the pieces and, as the last one, an empty piece below all lines.
std::vector<Piece> cutIntoPieces(std::string_view body)
{
    constexpr std::size_t pieceBytes = std::size_t{1} << 18U;
    std::vector<Piece> pieces;
    while (!body.empty()) {
        const std::size_t lastByte = std::min(body.find('\n', pieceBytes), body.size() - 1);
        pieces.push_back({body.substr(0, lastByte + 1)});
        body.remove_prefix(lastByte + 1);
    }
    pieces.emplace_back();
#pragma omp parallel for if (pieces.size() > 2)
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        pieces[i].linesAbove = countLines(pieces[i - 1].text);
    }
    for (std::size_t i = 1; i < pieces.size(); ++i) {
        pieces[i].linesAbove += pieces[i - 1].linesAbove;
    }
    return pieces;
}

std::string shortened(std::string_view field)
{
    std::size_t length = std::min<std::size_t>(field.size(), 40);
    while (length < field.size() && (static_cast<unsigned char>(field[length]) & 0xC0U) == 0x80) {
        ++length;
    }
    return fmt::format("{:?}{}", field.substr(0, length), length < field.size() ? "..." : "");
}

std::string_view cureFor(std::string_view field, std::string_view columnName)
{
    if (!field.empty() && field == columnName) {
        return "The header is repeated here; remove this line.";
    }
    if (field.starts_with('#') || field.find_first_of("0123456789") == std::string_view::npos) {
        return "Fill in a number, or remove the row or start it with #.";
    }
    const auto holds = [&](std::string_view marks) {
        return field.find_first_of(marks) != std::string_view::npos;
    };
    const bool signedDigits = field.find_first_not_of("+-0123456789. ") == std::string_view::npos;
    if (std::ranges::count(field, ':') == 2 || (holds("hd") && holds("m") && holds("s")) ||
        (signedDigits && std::ranges::count(field, ' ') == 2 &&
         field.rfind(' ') - field.find(' ') == 3)) {
        return "Convert sexagesimal angles to decimal degrees.";
    }
    if (holds("#")) {
        return "Put the comment on a line of its own.";
    }
    if (field.starts_with('(') && field.ends_with(')')) {
        return "Write a negative number with a minus sign in front.";
    }
    if (holds("[](){}")) {
        return "Remove the brackets: a table has bare numbers, one row on each line.";
    }
    if (field.starts_with('=') || field.starts_with('\'')) {
        return "The spreadsheet has stored it as text or a formula. Format the cell as a number.";
    }
    if (parseNumber(field, true)) {
        return "Decimal commas need another separator, such as semicolons, and thousands take "
               "none.";
    }
    return "Write the bare number, such as -1234.5 or 1.5e-3, with no unit and no separator "
           "between thousands.";
}

class RowParser {
public:
    RowParser(const TextDialect& dialect, const TableLayout& layout,
              const std::vector<ColumnNeed>& needs, std::span<ColumnValues> store)
        : dialect_(&dialect), layout_(&layout), needs_(needs), store_(store)
    {
    }

    void parse(Piece& piece) const
    {
        std::size_t number = dialect_->bodyLine + piece.linesAbove;
        std::size_t expected = 0;
        for (std::string_view text = piece.text; !text.empty(); ++number) {
            const std::string_view line = takeLine(text);
            if (holdsNoRow(line)) {
                continue;
            }
            if (number != expected) {
                piece.lines.push_back({piece.rows, number});
            }
            expected = number + 1;
            const auto fault = parseRow(line, number, piece);
            if (fault && ++piece.badCount <= TextRows::mostListed) {
                piece.bad.push_back({number, explain(line, *fault)});
            }
            ++piece.rows;
        }
    }

private:
    [[nodiscard]] bool decimalComma() const { return dialect_->separator != Separator::Comma; }

    /// The field at fault, if any.
    std::optional<std::size_t> parseRow(std::string_view line, std::size_t number,
                                        Piece& piece) const
    {
        FieldCursor cursor(line, dialect_->separator);
        std::size_t column = 0;
        for (; column < needs_.size(); ++column) {
            if (cursor.done() || !parseField(cursor, column, number, piece)) {
                return column;
            }
        }
        for (; !cursor.done(); ++column) {
            if (!cursor.next().empty() && column >= dialect_->mostFields) {
                return column;
            }
        }
        return std::nullopt;
    }

    bool parseField(FieldCursor& cursor, std::size_t column, std::size_t line, Piece& piece) const
    {
        const ColumnNeed need = needs_[column];
        const std::size_t slot = piece.linesAbove + piece.rows;
        TextNumber number = need.reals && !need.integers ? cursor.nextDecimal() : TextNumber{};
        if (number.length == 0) {
            const std::string_view field = cursor.next();
            if (need.integers && !parseWhole(field, column, slot)) {
                return false;
            }
            if (!need.reals) {
                return true;
            }
            number = parseNumber(field, decimalComma()).value_or(TextNumber{});
        }
        if (number.mark != 0) {
            (number.mark == '.' ? piece.pointLine : piece.commaLine) = line;
        }
        if (!store_.empty()) {
            store_[column].reals[slot] = number.value;
        }
        return number.length > 0;
    }

    [[nodiscard]] bool parseWhole(std::string_view field, std::size_t column,
                                  std::size_t slot) const
    {
        const auto integer = parseInteger(field, decimalComma());
        if (integer && !store_.empty()) {
            store_[column].integers[slot] = *integer;
        }
        return integer.has_value();
    }

    [[nodiscard]] std::string explain(std::string_view line, std::size_t column) const
    {
        const std::vector<std::string_view> fields = splitFields(line, dialect_->separator);
        if (fields.size() < needs_.size() || column >= needs_.size()) {
            return fmt::format(
                "this row has {} field{}, but the table has {} columns (separator: {}). {}",
                fields.size(), fields.size() == 1 ? "" : "s", needs_.size(),
                separatorName(dialect_->separator),
                fields.size() < needs_.size()
                    ? "Complete the row, or start the line with # if it is a note."
                    : "Put text that holds the separator in quotes, and write numbers without it.");
        }
        const std::string_view field = fields[column];
        const std::string label = layout_->label(column);
        if (parseNumber(field, decimalComma())) {
            return fmt::format("column {} is {}, but must be a whole number of at most 64 bits.",
                               label, shortened(field));
        }
        return fmt::format("column {} is {}, not a number. {}", label,
                           field.empty() ? "empty" : shortened(field),
                           cureFor(field, layout_->columns[column].name));
    }

    const TextDialect* dialect_;
    const TableLayout* layout_;
    std::span<const ColumnNeed> needs_;
    std::span<ColumnValues> store_; ///< empty if the numbers are not kept
};

/// Closes the gaps that blank lines and comments have left.
template <typename T>
void closeGaps(std::vector<T>& values, const std::vector<Piece>& pieces)
{
    if (values.empty()) {
        return;
    }
    std::size_t rows = 0;
    for (const Piece& piece : pieces) {
        if (rows != piece.linesAbove) {
            const auto first = values.begin() + piece.linesAbove;
            std::copy(first, first + piece.rows, values.begin() + rows);
        }
        rows += piece.rows;
    }
    values.resize(rows);
}

void gather(const std::vector<Piece>& pieces, TextRows& result)
{
    std::size_t pointLine = 0;
    std::size_t commaLine = 0;
    result.rows.count = 0;
    for (const Piece& piece : pieces) {
        for (const LineRun& run : piece.lines) {
            result.rows.lines.push_back({result.rows.count + run.row, run.line});
        }
        result.rows.count += piece.rows;
        result.badCount += piece.badCount;
        result.bad.insert(result.bad.end(), piece.bad.begin(), piece.bad.end());
        result.bad.resize(std::min(result.bad.size(), TextRows::mostListed));
        pointLine = std::max(pointLine, piece.pointLine);
        commaLine = std::max(commaLine, piece.commaLine);
    }
    if (pointLine > 0 && commaLine > 0 && result.bad.empty()) {
        ++result.badCount;
        result.bad.push_back(
            {std::min(pointLine, commaLine),
             fmt::format("numbers have a comma on line {} and a point on line {}, so one of the "
                         "two may separate thousands. Use one decimal mark and nothing else.",
                         commaLine, pointLine)});
    }
    for (ColumnValues& column : result.rows.columns) {
        closeGaps(column.reals, pieces);
        closeGaps(column.integers, pieces);
    }
}

} // namespace

TextRows scanRows(std::string_view text, const TextDialect& dialect, const TableLayout& layout,
                  const std::vector<ColumnNeed>& needs, RowScan scan, Sink& sink)
{
    std::vector<Piece> pieces = cutIntoPieces(text.substr(dialect.bodyOffset));
    TextRows result;
    if (scan == RowScan::Read) {
        result.rows.allocate(layout, needs, pieces.back().linesAbove);
    }
    const RowParser parser(dialect, layout, needs, result.rows.columns);
    const std::size_t batchSize = 32 * static_cast<std::size_t>(threadCount());
    for (std::size_t first = 0; first < pieces.size(); first += batchSize) {
        sink.throwIfCancelled();
        const auto batch =
            std::span(pieces).subspan(first, std::min(batchSize, pieces.size() - first));
#pragma omp parallel for schedule(dynamic) if (batch.size() > 2)
        for (Piece& shared : batch) {
            Piece piece = std::move(shared); // neighbours would fight for a cache line
            parser.parse(piece);
            shared = std::move(piece);
        }
        sink.progress(0.3 + 0.7 * static_cast<double>(first + batch.size()) /
                                static_cast<double>(pieces.size()));
        if (scan == RowScan::Read && std::ranges::any_of(batch, &Piece::badCount)) {
            break;
        }
    }
    gather(pieces, result);
    return result;
}

} // namespace trigon::io
