#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace trigon {

/// ASCII only, whatever the locale.
std::string lowercase(std::string_view text);
std::string_view trimmed(std::string_view text);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
/// "bins" and "r" give "bins.r"; either may be empty.
std::string joinKeys(std::string_view parent, std::string_view key);

/// "1,234,567"
std::string formatCount(long long count);
/// "1.2 GB"
std::string formatBytes(double bytes);
/// "40 ms", "3.2 s", "12 min", "1.5 h"
std::string formatDuration(double seconds);

} // namespace trigon
