#include "io/table/text_fields.hpp"

#include <algorithm>
#include <array>

namespace trigon::io {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t nowhere = std::string_view::npos;

/// The quote that closes the one at `open`; a doubled quote is text.
std::size_t closingQuote(std::string_view text, std::size_t open)
{
    std::size_t at = text.find(text[open], open + 1);
    while (at != nowhere && at + 1 < text.size() && text[at + 1] == text[open]) {
        at = text.find(text[open], at + 2);
    }
    return at;
}

std::string_view unpadded(std::string_view field)
{
    constexpr std::array paddings{" "sv,      "\r"sv,     "\t"sv,    "\0"sv,
                                  "\u00A0"sv, "\u200B"sv, "\uFEFF"sv};
    for (std::size_t before = nowhere; field.size() != before;) {
        before = field.size();
        for (const std::string_view padding : paddings) {
            field.remove_prefix(field.starts_with(padding) ? padding.size() : 0);
            field.remove_suffix(field.ends_with(padding) ? padding.size() : 0);
        }
    }
    return field;
}

bool isFieldEdge(std::string_view text, std::size_t at)
{
    return at == nowhere || ",;\t\r\n"sv.find(text[at]) != nowhere;
}

} // namespace

std::string_view separatorName(Separator separator)
{
    switch (separator) {
    case Separator::Tab:
        return "tab";
    case Separator::Semicolon:
        return "semicolon";
    case Separator::Comma:
        return "comma";
    case Separator::Bar:
        return "bar";
    case Separator::Spaces:
        break;
    }
    return "spaces";
}

std::string_view FieldCursor::next()
{
    const std::string_view rest = rest_;
    if (rest.starts_with('"') || rest.starts_with('\'')) {
        if (const std::size_t close = closingQuote(rest, 0);
            close != nowhere && endField(close + 1)) {
            return unpadded(rest.substr(1, close - 1));
        }
    }
    const char other = separator_ == ' ' ? '\t' : separator_;
    std::size_t length = 0;
    while (length < rest.size() && rest[length] != separator_ && rest[length] != other) {
        ++length;
    }
    endField(length);
    return unpadded(rest.substr(0, length));
}

std::vector<std::string_view> splitFields(std::string_view line, Separator separator)
{
    std::vector<std::string_view> fields;
    for (FieldCursor cursor(line, separator); !cursor.done();) {
        fields.push_back(cursor.next());
    }
    return fields;
}

bool isComment(std::string_view line)
{
    constexpr std::array errors{"#N/A"sv,  "#NV"sv,   "#DIV/0!"sv, "#VALUE!"sv, "#WERT!"sv,
                                "#REF!"sv, "#NUM!"sv, "#NAME?"sv,  "#NULL!"sv};
    line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
    const auto starts = [&](std::string_view error) { return line.starts_with(error); };
    return line.starts_with('#') ? std::ranges::none_of(errors, starts) : line.starts_with("```");
}

bool holdsNoRow(std::string_view line)
{
    const std::string_view::const_iterator first = std::ranges::find_if(line, [](char letter) {
        return letter != ' ' && letter != '\t' && letter != '\r' && letter != ',' &&
               letter != ';' && letter != '"' && letter != '\f';
    });
    return first == line.end() || ((*first == '#' || *first == '`') && isComment(line));
}

std::size_t joinQuotedLines(std::string& text)
{
    const std::string_view view = text;
    std::size_t joined = 0;
    std::size_t lineEnd = 0;
    for (std::size_t open = view.find('"'); open != nowhere; open = view.find('"', open + 1)) {
        const std::size_t close = closingQuote(view, open);
        if (close == nowhere) {
            break;
        }
        if (!isFieldEdge(view, open == 0 ? nowhere : view.find_last_not_of(' ', open - 1)) ||
            !isFieldEdge(view, view.find_first_not_of(' ', close + 1))) {
            continue;
        }
        lineEnd = lineEnd > open ? lineEnd : view.find('\n', open);
        if (lineEnd > close) {
            open = close;
        } else if (!isComment(view.substr(view.rfind('\n', open) + 1))) {
            const auto rowEnd = text.begin() + std::min(view.find('\n', close), view.size());
            const std::size_t breaks = std::count(&text[open], &text[close], '\n');
            std::fill(std::remove(text.begin() + open, rowEnd, '\n'), rowEnd, '\n');
            open = close - breaks;
            lineEnd = 0;
            ++joined;
        }
    }
    return joined;
}

} // namespace trigon::io
