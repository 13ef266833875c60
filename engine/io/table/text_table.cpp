#include "core/text.hpp"
#include "io/file_content.hpp"
#include "io/table/text_rows.hpp"
#include "io/text_encoding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace trigon::io {
namespace {

bool isBinary(std::string_view text)
{
    const std::string_view head = text.substr(0, 4096);
    const std::size_t controls = std::ranges::count_if(head, [](unsigned char letter) {
        return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
    });
    return controls > 2 + head.size() / 32;
}

class TextTable final : public TableFile {
public:
    TextTable(const std::filesystem::path& file, Sink& sink)
        : layout_{file, "text"}, decoded_(decodeText(readContent(file, std::string::npos, &sink)))
    {
        if (isBinary(decoded_.text)) {
            throw InputError(fmt::format("{} is in no format that Trigon reads as a table. Save it "
                                         "as text, FITS, HDF5 or .npy.",
                                         layout_.fileName()));
        }
        joinedFields_ = joinQuotedLines(decoded_.text);
        dialect_ = findDialect(decoded_.text, layout_.fileName());
        layout_.columns = dialect_.columns;
    }

    [[nodiscard]] const TableLayout& layout() const override { return layout_; }

    FileRows read(const std::vector<ColumnNeed>& needs, Sink& sink) override
    {
        TextRows result = scan(needs, RowScan::Read, sink);
        if (!result.bad.empty()) {
            throw InputError(fmt::format("{}:{}: {}", layout_.fileName(), result.bad.front().line,
                                         result.bad.front().problem));
        }
        reportLiberties(sink);
        return std::move(result.rows);
    }

    Value inspect(std::size_t previewRows, Sink& sink) override
    {
        std::vector<ColumnNeed> needs;
        needs.reserve(layout_.columns.size());
        for (const ColumnInfo& column : layout_.columns) {
            needs.push_back({.reals = column.type != ColumnType::Text});
        }
        const TextRows result = scan(needs, RowScan::Check, sink);
        Value::List bad;
        for (const BadRow& row : result.bad) {
            bad.emplace_back(Value::Table{{"line", row.line}, {"problem", row.problem}});
        }
        return Value::Table{{"separator", separatorName(dialect_.separator)},
                            {"decimal", dialect_.decimalComma ? "comma" : "point"},
                            {"encoding", decoded_.encoding},
                            {"rows", result.rows.count},
                            {"preview", preview(previewRows)},
                            {"bad_count", result.badCount},
                            {"bad_rows", bad}};
    }

private:
    [[nodiscard]] std::string_view body() const
    {
        return std::string_view(decoded_.text).substr(dialect_.bodyOffset);
    }

    TextRows scan(const std::vector<ColumnNeed>& needs, RowScan kind, Sink& sink) const
    {
        TextRows result = scanRows(decoded_.text, dialect_, layout_, needs, kind, sink);
        if (const auto fault = result.bad.empty() ? checkWhole(result.rows) : std::nullopt) {
            result.bad = {*fault};
            result.badCount = 1;
        }
        return result;
    }

    /// The faults that no single row shows.
    [[nodiscard]] std::optional<BadRow> checkWhole(const FileRows& rows) const
    {
        const LineRun run = rows.lines.empty() ? LineRun{0, 2} : rows.lines.back();
        const std::size_t lastLine = run.line + rows.count - run.row - 1;
        if (dialect_.statedRows && *dialect_.statedRows != static_cast<std::int64_t>(rows.count)) {
            return BadRow{lastLine,
                          fmt::format("the row count at the top says {} rows, but the file has {}. "
                                      "If it is not cut short, correct or remove that line.",
                                      *dialect_.statedRows, rows.count)};
        }
        if (rows.count > 1 && endsInTotals()) {
            return BadRow{lastLine,
                          "this looks like a row of totals. Remove it or start it with #."};
        }
        return std::nullopt;
    }

    [[nodiscard]] bool endsInTotals() const
    {
        constexpr std::array words{"total", "totals", "total:", "grand total", "sum", "summe"};
        std::string_view text = body();
        std::string_view line;
        while (!text.empty() && holdsNoRow(line)) {
            line = text.substr(text.rfind('\n') + 1);
            text.remove_suffix(std::min(line.size() + 1, text.size()));
        }
        return std::ranges::any_of(splitFields(line, dialect_.separator), [&](auto field) {
            // A word that other rows have too is a category.
            return std::ranges::count(words, lowercase(field)) > 0 &&
                   text.find(field) == std::string_view::npos;
        });
    }

    /// Says where the text was not taken at face value.
    void reportLiberties(Sink& sink) const
    {
        if (const auto& lines = dialect_.titleLines; !lines.empty()) {
            const std::string note =
                fmt::format("{}: skipped as a title or units: line{} {}.", layout_.fileName(),
                            lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
            dialect_.hasHeader ? sink.log(note) : sink.warning(note);
        }
        if (dialect_.mayGroupThousands) {
            sink.warning(layout_.fileName() + ": a number such as 1,234 is read as 1.234. If the "
                                              "commas group thousands, save it without them.");
        } else if (dialect_.decimalComma) {
            sink.log(layout_.fileName() + ": commas in numbers are taken as decimal marks.");
        }
        if (joinedFields_ > 0) {
            sink.warning(fmt::format("{}: quoted text runs over several lines in {} place{}.",
                                     layout_.fileName(), joinedFields_,
                                     joinedFields_ > 1 ? "s" : ""));
        }
    }

    [[nodiscard]] Value::List preview(std::size_t count) const
    {
        Value::List rows;
        for (std::string_view text = body(); !text.empty() && rows.size() < count;) {
            if (const std::string_view line = takeLine(text); !holdsNoRow(line)) {
                std::vector<std::string_view> fields = splitFields(line, dialect_.separator);
                fields.resize(layout_.columns.size());
                rows.emplace_back(Value::List(fields.begin(), fields.end()));
            }
        }
        return rows;
    }

    TableLayout layout_;
    DecodedText decoded_;
    TextDialect dialect_;
    std::size_t joinedFields_ = 0;
};

} // namespace

std::unique_ptr<TableFile> openTextTable(const std::filesystem::path& file, Sink& sink)
{
    return std::make_unique<TextTable>(file, sink);
}

} // namespace trigon::io
