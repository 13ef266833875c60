#include "core/toml_screen.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace trigon {
namespace {

constexpr int mostBrackets = 32;
constexpr int mostDots = 16;

/// The place after the string that starts at `at`.
std::size_t endOfString(std::string_view text, std::size_t at)
{
    const char quote = text[at];
    const std::string triple(3, quote);
    const bool multiline = text.substr(at).starts_with(triple);
    for (at += multiline ? 3 : 1; at < text.size(); ++at) {
        if (text[at] == '\\' && quote == '"') {
            ++at;
        } else if (!multiline && (text[at] == quote || text[at] == '\n')) {
            return at + 1;
        } else if (multiline && text.substr(at).starts_with(triple)) {
            return text.find_first_not_of(quote, at);
        }
    }
    return at;
}

bool isOneOf(char letter, std::string_view letters)
{
    return letters.find(letter) != std::string_view::npos;
}

/// toml++ takes a quote that follows for a part of that number.
bool endsInNumber(std::string_view text)
{
    constexpr std::size_t longestNumber = 128; // toml++ reads no further
    text.remove_prefix(text.size() - std::min(text.size(), longestNumber));
    const std::string_view word = text.substr(text.find_last_of("=[{, \t\n") + 1);
    return !word.empty() && isOneOf(word.front(), "+-0123456789");
}

bool isAscii(char letter)
{
    return static_cast<unsigned char>(letter) < 0x80;
}

} // namespace

std::optional<TomlFault> screenToml(std::string_view text)
{
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::size_t at = text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0;
    const auto fault = [&](std::string problem) {
        const std::string_view before = text.substr(0, at);
        return TomlFault{static_cast<std::uint32_t>(1 + std::ranges::count(before, '\n')),
                         static_cast<std::uint32_t>(at - before.rfind('\n')), std::move(problem)};
    };
    int brackets = 0;
    int dots = 0;
    while (at < text.size()) {
        const char letter = text[at];
        if (letter == '#' || (isOneOf(letter, "\"'") && !endsInNumber(text.substr(0, at)))) {
            at = letter == '#' ? text.find('\n', at) : endOfString(text, at);
            continue;
        }
        if (!isAscii(letter)) {
            const std::string_view rest = text.substr(at);
            const std::string_view odd(rest.begin(), std::ranges::find_if(rest, isAscii));
            return fault(fmt::format("\"{:.8}\" can stand only in a comment or in quotes", odd));
        }
        brackets +=
            static_cast<int>(isOneOf(letter, "[{")) - static_cast<int>(isOneOf(letter, "]}"));
        dots = isOneOf(letter, "=,\n") ? 0 : dots + static_cast<int>(letter == '.');
        if (brackets > mostBrackets || dots > mostDots) {
            return fault("this is nested too deeply");
        }
        ++at;
    }
    return std::nullopt;
}

} // namespace trigon
