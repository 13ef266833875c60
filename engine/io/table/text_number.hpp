#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace trigon::io {

/// A number as a text table spells it, whatever the locale.
struct TextNumber {
    double value = 0;         ///< the nearest float64
    std::uint32_t length = 0; ///< in bytes; 0 if there is no number
    char mark = 0;            ///< the decimal point or comma, if it has one
};

/// The decimal at the start of `text`, such as "-12", "1,5" or "1.5D+03".
TextNumber scanDecimal(std::string_view text, bool decimalComma);

/// A whole field as a decimal, "nan" or "inf". The typographic minus sign is taken too.
std::optional<TextNumber> parseNumber(std::string_view field, bool decimalComma);

/// Any int64 exactly, or a whole number spelled like "3.0".
std::optional<std::int64_t> parseInteger(std::string_view field, bool decimalComma);

/// Nothing if `value` has a fraction, or is so large that it may have been rounded.
std::optional<std::int64_t> wholeNumber(double value);

} // namespace trigon::io
