#include "io/table/text_sample.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"

#include <algorithm>
#include <map>

namespace trigon::io {
namespace {

constexpr std::size_t mostLines = 500;
constexpr std::size_t mostBytes = std::size_t{1} << 20U;
constexpr std::size_t mostComments = 4096;
constexpr std::size_t longestComment = std::size_t{1} << 16U;

/// Above a table, other programs have their own marks for comments. Lines between bars are the
/// header of an IPAC table, unless the rows have bars too.
bool isPreamble(std::string_view line, std::string_view below)
{
    line = trimmed(line);
    if (line.starts_with('|')) {
        for (int skipped = 0; skipped < 5 && trimmed(line).starts_with('|'); ++skipped) {
            line = takeLine(below);
        }
        return !holdsNoRow(line) && line.find('|') == std::string_view::npos;
    }
    return line.starts_with('%') || line.starts_with('!') || line.starts_with('\\') ||
           line.starts_with("//");
}

void takeFirstLines(std::string_view text, TextSample& sample)
{
    std::size_t bytes = 0;
    for (std::size_t number = 1;
         !text.empty() && sample.lines.size() < mostLines && bytes < mostBytes; ++number) {
        const std::string_view line = takeLine(text);
        if (!holdsNoRow(line) && !(sample.lines.empty() && isPreamble(line, text))) {
            sample.lines.push_back({line.substr(0, mostBytes), number});
            bytes += line.size();
        } else if (line.find_first_not_of("#%!\\/|-=,; \t\r\"\f") != std::string_view::npos &&
                   sample.comments.size() < mostComments) {
            sample.comments.emplace_back(
                number, line.substr(line.find_first_not_of("#%!\\/| \t"), longestComment));
        }
    }
}

/// The commonest `measure` of the lines for which it is not 0; in a tie, the larger.
template <typename Measure>
std::size_t commonest(const std::vector<SampleLine>& lines, Measure measure)
{
    std::map<std::size_t, std::size_t> counts;
    std::size_t best = 0;
    for (const SampleLine& line : lines) {
        const std::size_t value = measure(line);
        counts[value] += value > 0 ? 1 : 0;
        if (std::pair(counts[value], value) > std::pair(counts[best], best)) {
            best = value;
        }
    }
    return best;
}

/// Lets the header decide how many fields a row has, so that in a short table the broken rows are
/// blamed even if they are the majority.
void followHeader(TextSample& sample)
{
    const SampleLine* header = nullptr;
    std::size_t fields = 0;
    for (const SampleLine& line : sample.lines) {
        if (line.numbers == 0) {
            if (line.filled > 1 && line.filled <= sample.fields &&
                line.fields.size() >= sample.fields) {
                sample.headed = true;
                return;
            }
            header = fields == 0 && line.filled > 1 ? &line : header;
        } else if (fields == 0 && header != nullptr && line.filled == header->filled) {
            fields = line.fields.size();
        }
    }
    // Among words, only the names of roles tell a header from a title.
    if (fields > 0 && (sample.separator != Separator::Spaces ||
                       std::ranges::count_if(header->fields, isRoleName) > 1)) {
        sample.headed = true;
        sample.fields = fields;
    }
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

bool hasPlainName(const TextSample& sample)
{
    return agreesWithHeader(sample) &&
           sample.lines[sample.firstRow - 1].text.find_first_of(",;|") == std::string_view::npos;
}

} // namespace

TextSample::TextSample(std::string_view text, Separator separator) : separator(separator)
{
    takeFirstLines(text, *this);
    for (SampleLine& line : lines) {
        line.fields = splitFields(line.text, separator);
        for (std::size_t i = 0; i < line.fields.size(); ++i) {
            line.filled = line.fields[i].empty() ? line.filled : i + 1;
            line.numbers += parseNumber(line.fields[i], decimalComma()) ? 1 : 0;
        }
    }
    fields = commonest(
        lines, [](const SampleLine& line) { return line.numbers > 0 ? line.fields.size() : 0; });
    followHeader(*this);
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
    for (const Separator separator : {Separator::Tab, Separator::Semicolon, Separator::Comma,
                                      Separator::Bar, Separator::Spaces}) {
        TextSample sample(text, separator);
        if (sample.filled <= 1 && !hasPlainName(sample) &&
            std::ranges::any_of(samples, &TextSample::headed)) {
            continue; // a ragged table is not one column of odd text
        }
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
