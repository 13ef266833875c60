#include "io/table/text_sample.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <map>

namespace trigon::io {
namespace {

constexpr std::size_t mostLines = 500;
constexpr std::size_t mostBytes = std::size_t{1} << 20U;

std::vector<SampleLine> firstLines(std::string_view text)
{
    std::vector<SampleLine> lines;
    std::string_view comment;
    std::size_t bytes = 0;
    for (std::size_t number = 1; !text.empty() && lines.size() < mostLines && bytes < mostBytes;
         ++number) {
        const std::string_view line = takeLine(text);
        if (!holdsNoRow(line)) {
            lines.push_back({line.substr(0, mostBytes), number, comment});
            bytes += line.size();
        } else if (const std::size_t start = line.find_first_not_of("#-=,; \t\r");
                   start != std::string_view::npos && trimmed(line).starts_with('#')) {
            comment = line.substr(line.find_first_not_of("# \t"));
        }
    }
    return lines;
}

/// The commonest `measure` of the lines for which it is not 0; in a tie, that of the later line.
template <typename Measure>
std::size_t commonest(const std::vector<SampleLine>& lines, Measure measure)
{
    std::map<std::size_t, std::size_t> counts;
    std::size_t best = 0;
    for (const SampleLine& line : lines) {
        if (const std::size_t value = measure(line); value > 0 && ++counts[value] >= counts[best]) {
            best = value;
        }
    }
    return best;
}

double digitsIn(std::string_view text)
{
    return std::ranges::count_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
}

void measureRows(TextSample& sample)
{
    double digits = 0;
    for (std::size_t i = sample.firstRow; i < sample.lines.size(); ++i) {
        const SampleLine& line = sample.lines[i];
        sample.evenShare += sample.fitsAsRow(line) ? 1 : 0;
        digits += digitsIn(line.text);
        for (const std::string_view field : line.fields) {
            sample.digitShare += parseNumber(field, sample.decimalComma()) ? digitsIn(field) : 0;
        }
    }
    sample.evenShare /= static_cast<double>(sample.lines.size() - sample.firstRow);
    sample.digitShare /= std::max(digits, 1.0);
}

/// Whether the rows are even and the line right above them has a name for each field.
bool agreesWithHeader(const TextSample& sample)
{
    if (sample.evenShare < 0.9) {
        return false;
    }
    const SampleLine& row = sample.lines[sample.firstRow];
    const auto endsInSeparator = [](std::string_view field) {
        return field.ends_with(',') || field.ends_with(';');
    };
    if (sample.separator == Separator::Spaces && std::ranges::any_of(row.fields, endsInSeparator)) {
        return false;
    }
    if (sample.firstRow == 0) {
        return false;
    }
    const SampleLine& above = sample.lines[sample.firstRow - 1];
    return above.numbers == 0 && sample.fitsAsNames(splitNames(above.text, sample.separator));
}

} // namespace

TextSample::TextSample(std::string_view text, Separator separator)
    : separator(separator), lines(firstLines(text))
{
    for (SampleLine& line : lines) {
        line.fields = splitFields(line.text, separator);
        for (std::size_t i = 0; i < line.fields.size(); ++i) {
            line.filled = line.fields[i].empty() ? line.filled : i + 1;
            line.numbers += parseNumber(line.fields[i], decimalComma()) ? 1 : 0;
        }
    }
    fields = commonest(
        lines, [](const SampleLine& line) { return line.numbers > 0 ? line.fields.size() : 0; });
    const auto numbersIfEven = [&](const SampleLine& line) {
        return line.fields.size() == fields ? line.numbers : 0;
    };
    numbers = commonest(lines, numbersIfEven);
    if (fields == 0) {
        return;
    }
    for (const SampleLine& line : lines) {
        filled = std::max(filled, numbersIfEven(line) > 0 ? line.filled : 0);
    }
    while (!fitsAsRow(lines[firstRow]) || lines[firstRow].numbers < numbers) {
        ++firstRow;
    }
    measureRows(*this);
}

std::vector<std::string> splitNames(std::string_view line, Separator separator)
{
    std::vector<std::string> names;
    bool inBrackets = false;
    for (const std::string_view field : splitFields(line, separator)) {
        inBrackets = inBrackets || field.starts_with('[') || field.starts_with('(');
        if (separator == Separator::Spaces && inBrackets && !names.empty() &&
            !names.back().starts_with('[') && !names.back().starts_with('(')) {
            names.back().append(" ").append(field);
        } else {
            names.emplace_back(field);
        }
        inBrackets = inBrackets && !field.ends_with(']') && !field.ends_with(')');
    }
    while (!names.empty() && names.back().empty()) {
        names.pop_back();
    }
    return names;
}

TextSample bestSample(std::string_view text)
{
    std::vector<TextSample> samples;
    for (const Separator separator :
         {Separator::Tab, Separator::Semicolon, Separator::Comma, Separator::Spaces}) {
        TextSample sample(text, separator);
        const auto splits = [](const SampleLine& line) { return line.fields.size() > 1; };
        const bool occurs =
            sample.fields > 0 ? sample.fields > 1 : std::ranges::any_of(sample.lines, splits);
        if (agreesWithHeader(sample) && (occurs || separator == Separator::Spaces)) {
            return sample;
        }
        if (occurs || separator == Separator::Spaces) {
            samples.push_back(std::move(sample));
        }
    }
    return *std::ranges::max_element(samples, {}, [](const TextSample& sample) {
        return sample.fields > 0 ? (1 + sample.evenShare) * (0.1 + sample.digitShare) : 0;
    });
}

} // namespace trigon::io
