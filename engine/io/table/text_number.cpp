#include "io/table/text_number.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <limits>
#include <string>

namespace trigon::io {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();
constexpr std::array powersOfTen{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                 1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/// Appends the digits at `at` to `number`, which wraps after 19 of them. Returns their end.
const char* takeDigits(const char* at, const char* end, std::uint64_t& number)
{
    for (; at != end; ++at) {
        const std::uint64_t digit = static_cast<unsigned char>(*at) - std::uint64_t{'0'};
        if (digit > 9) {
            break;
        }
        number = 10 * number + digit;
    }
    return at;
}

const char* skipSign(const char* at, const char* end)
{
    // Signs come at random, so a branch on them would be mispredicted.
    return at == end ? at : at + static_cast<int>(*at == '-') + static_cast<int>(*at == '+');
}

/// Adds the exponent at `at`, if there is one, to `exponent`. Returns its end.
const char* takeExponent(const char* at, const char* end, std::ptrdiff_t& exponent)
{
    if (at == end || (*at != 'e' && *at != 'E' && *at != 'd' && *at != 'D')) {
        return at;
    }
    const char* const first = skipSign(at + 1, end);
    std::uint64_t digits = 0;
    const char* const last = takeDigits(first, end, digits);
    if (last == first) {
        return at;
    }
    const std::ptrdiff_t size = last - first > 9 ? 1'000'000'000 : static_cast<int>(digits);
    exponent += at[1] == '-' ? -size : size;
    return last;
}

/// For an unsigned decimal of any length. Beyond float64's range it is infinite if `large`, else 0.
double nearestDouble(std::string_view decimal, bool large)
{
    double value = large ? infinity : 0;
    if (std::from_chars(decimal.begin(), decimal.end(), value).ptr == decimal.end()) {
        return value;
    }
    std::string plain = lowercase(decimal);
    std::ranges::replace(plain, ',', '.');
    std::ranges::replace(plain, 'd', 'e');
    value = large ? infinity : 0;
    std::from_chars(plain.data(), plain.data() + plain.size(), value);
    return value;
}

} // namespace

TextNumber scanDecimal(std::string_view text, bool decimalComma)
{
    const char* const end = text.end();
    const char* const first = skipSign(text.begin(), end);
    std::uint64_t mantissa = 0;
    const char* at = takeDigits(first, end, mantissa);
    std::ptrdiff_t digits = at - first;
    std::ptrdiff_t exponent = 0;
    char mark = 0;
    if (at != end && (*at == '.' || (decimalComma && *at == ','))) {
        mark = *at;
        const char* const fraction = at + 1;
        at = takeDigits(fraction, end, mantissa);
        exponent = fraction - at;
        digits -= exponent;
        if (mark == ',' && exponent == 0) { // "1, 2" is a list
            return {};
        }
    }
    if (digits == 0) {
        return {};
    }
    at = takeExponent(at, end, exponent);

    // With both operands exact, one operation rounds correctly (Clinger 1990).
    auto value = static_cast<double>(static_cast<std::int64_t>(mantissa));
    if (digits > 19 || mantissa > std::uint64_t{1} << 53U || std::abs(exponent) > 22) {
        value = nearestDouble({first, at}, exponent + digits > 0);
    } else {
        value = exponent < 0 ? value / powersOfTen[-exponent] : value * powersOfTen[exponent];
    }
    return {std::copysign(value, text.front() == '-' ? -1.0 : 1.0),
            static_cast<std::uint32_t>(at - text.begin()), mark};
}

std::optional<TextNumber> parseNumber(std::string_view field, bool decimalComma)
{
    if (const TextNumber number = scanDecimal(field, decimalComma); number.length > 0) {
        return number.length == field.size() ? std::optional(number) : std::nullopt;
    }
    for (const std::string_view minus : {"\u2212", "\u2013"}) { // the minus sign, the en dash
        if (field.starts_with(minus)) {
            return parseNumber('-' + std::string(field.substr(minus.size())), decimalComma);
        }
    }
    const std::string word = lowercase({skipSign(field.begin(), field.end()), field.end()});
    const auto length = static_cast<std::uint32_t>(field.size());
    if (word == "inf" || word == "infinity") {
        return TextNumber{field.front() == '-' ? -infinity : infinity, length};
    }
    return word == "nan" ? std::optional(TextNumber{std::nan(""), length}) : std::nullopt;
}

std::optional<std::int64_t> parseInteger(std::string_view field, bool decimalComma)
{
    std::int64_t integer = 0;
    const auto [end, error] =
        std::from_chars(field.begin() + (field.starts_with('+') ? 1 : 0), field.end(), integer);
    if (error == std::errc{} && end == field.end()) {
        return integer;
    }
    const auto number = parseNumber(field, decimalComma);
    return number ? wholeNumber(number->value) : std::nullopt;
}

std::optional<std::int64_t> wholeNumber(double value)
{
    if (std::abs(value) < 0x1p53 && value == std::floor(value)) {
        return static_cast<std::int64_t>(value);
    }
    return std::nullopt;
}

} // namespace trigon::io
