#include "core/error.hpp"

#include "core/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace trigon {
namespace {

std::size_t editDistance(std::string_view from, std::string_view to)
{
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : from) {
        std::size_t diagonal = row[0]++;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            const std::size_t replaced = diagonal + (letter == to[j - 1] ? 0 : 1);
            diagonal = std::exchange(row[j], std::min({row[j] + 1, row[j - 1] + 1, replaced}));
        }
    }
    return row.back();
}

} // namespace

InputError::InputError(const std::string& reason) : Error(reason), reason_(reason) {}

InputError::InputError(const std::string& key, const std::string& reason)
    : Error(key.empty() ? reason : fmt::format("{}: {}", key, reason)), key_(key), reason_(reason)
{
}

InputError InputError::under(std::string_view parent) const
{
    return {joinKeys(parent, key_), reason_};
}

std::string suggestName(std::string_view typed, const std::vector<std::string>& known)
{
    if (known.empty()) {
        return {};
    }
    const auto distance = [&](const std::string& name) {
        return editDistance(lowercase(typed), lowercase(name));
    };
    const std::string& nearest = *std::ranges::min_element(known, {}, distance);
    if (distance(nearest) <= (typed.size() + 1) / 3) {
        return fmt::format("Did you mean \"{}\"?", nearest);
    }
    return fmt::format("Choose from: {}.", join(known, ", "));
}

} // namespace trigon
