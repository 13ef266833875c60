#include "app/export/csv_file.hpp"

#include "views/number_text.hpp"

#include <QRegularExpression>

#include <fmt/format.h>

namespace trigon::app {
namespace {

void append(std::string& line, QString text)
{
    // Where the list separator is a semicolon or a tab, a cell begins after each of those too.
    static const QRegularExpression formula("(^|[;\t\r\n])(?=[\\s\"]*[-=+@])");
    static const QRegularExpression needsQuotes("[\",;\t\r\n]|^ | $");
    text.replace(formula, "\\1'");
    line +=
        (text.contains(needsQuotes) ? '"' + text.replace('"', "\"\"") + '"' : text).toStdString();
}

template <typename Number>
    requires std::is_arithmetic_v<Number>
void append(std::string& line, Number number)
{
    if (std::isnan(number)) {
        line += "nan"; // whatever its sign
    } else {
        fmt::format_to(std::back_inserter(line), "{}", number);
    }
}

} // namespace

void writeCsv(const ByteSink& put, const views::Table& table,
              const std::function<void(double)>& report)
{
    constexpr std::size_t blockBytes = 1U << 20U;
    std::string block = "\xEF\xBB\xBF";
    const auto flush = [&] {
        put(block);
        block.clear();
    };
    for (const views::Column& column : table.columns) {
        append(block, views::axisTitle(column.name, column.unit));
        block += ',';
    }
    block.back() = '\n';
    for (std::size_t row = 0; row < table.rows; ++row) {
        for (const views::Column& column : table.columns) {
            std::visit([&](const auto& entry) { append(block, entry); }, column.at(row));
            block += ',';
        }
        block.back() = '\n';
        if (block.size() > blockBytes) {
            flush();
            if (report) {
                report(static_cast<double>(row) / static_cast<double>(table.rows));
            }
        }
    }
    flush();
}

} // namespace trigon::app
