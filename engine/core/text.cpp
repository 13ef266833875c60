#include "core/text.hpp"

#include <fmt/format.h>

#include <array>

namespace trigon {

std::string lowercase(std::string_view text)
{
    std::string lower(text);
    for (char& letter : lower) {
        if (letter >= 'A' && letter <= 'Z') {
            letter = static_cast<char>(letter - 'A' + 'a');
        }
    }
    return lower;
}

std::string_view trimmed(std::string_view text)
{
    constexpr std::string_view blanks = " \t\r\n";
    const std::size_t first = text.find_first_not_of(blanks);
    if (first == std::string_view::npos) {
        return {};
    }
    return text.substr(first, text.find_last_not_of(blanks) - first + 1);
}

std::string join(const std::vector<std::string>& parts, std::string_view separator)
{
    std::string joined;
    for (std::size_t i = 0; i < parts.size(); ++i) {
        joined.append(i == 0 ? std::string_view() : separator).append(parts[i]);
    }
    return joined;
}

std::string joinKeys(std::string_view parent, std::string_view key)
{
    return fmt::format("{}{}{}", parent, parent.empty() || key.empty() ? "" : ".", key);
}

std::string formatCount(long long count)
{
    std::string digits = std::to_string(count);
    const std::size_t sign = count < 0 ? 1 : 0;
    for (std::size_t at = digits.size(); at > sign + 3; at -= 3) {
        digits.insert(at - 3, 1, ',');
    }
    return digits;
}

std::string formatBytes(double bytes)
{
    constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) {
        bytes /= 1000;
    }
    return fmt::format("{:.{}f} {}", bytes, bytes < 10 && unit > 0 ? 1 : 0, units.at(unit));
}

std::string formatDuration(double seconds)
{
    const auto inUnit = [](double amount, std::string_view unit) {
        return fmt::format("{:.{}f} {}", amount, amount < 10 ? 1 : 0, unit);
    };
    if (seconds < 1) {
        return inUnit(seconds * 1000, "ms");
    }
    if (seconds < 100) {
        return inUnit(seconds, "s");
    }
    if (seconds < 6000) {
        return inUnit(seconds / 60, "min");
    }
    return seconds < 48 * 3600 ? inUnit(seconds / 3600, "h") : inUnit(seconds / 86400, "days");
}

} // namespace trigon
