#include "io/table/comment_names.hpp"

#include "core/text.hpp"
#include "io/table/column_names.hpp"

#include <algorithm>
#include <utility>

namespace trigon::io {
namespace {

constexpr std::string_view digits = "0123456789";

/// "2:x" and "x(2)" give "x".
std::string withoutIndex(std::string name)
{
    if (const std::size_t colon = name.find_first_not_of(digits);
        colon > 0 && colon != std::string::npos && name[colon] == ':') {
        return name.substr(colon + 1);
    }
    const std::size_t open = name.rfind('(');
    const bool indexed = open != std::string::npos && open > 0 && name.ends_with(')') &&
                         name.find_first_not_of(digits, open + 1) == name.size() - 1;
    return indexed ? name.substr(0, open) : name;
}

/// None unless it has one for each column.
std::vector<std::string> namesInLine(const TextSample& sample, std::string_view comment)
{
    if (const std::size_t colon = comment.find(": ");
        colon != std::string_view::npos && colon == comment.rfind(':')) { // "Columns: x y z"
        comment.remove_prefix(colon + 1);
    }
    for (const Separator separator :
         {sample.separator, Separator::Comma, Separator::Bar, Separator::Spaces}) {
        std::vector<std::string> names = splitNames(comment, separator);
        std::vector<std::string> bare;
        std::ranges::transform(names, std::back_inserter(bare), withoutIndex);
        // In "pos(1) pos(2)" the numbers are all that tells the names apart.
        if (std::ranges::adjacent_find(bare) == bare.end()) {
            names = std::move(bare);
        }
        if (names.size() > 1 && names.size() < sample.filled &&
            std::ranges::all_of(names, isRoleName)) { // the last columns are not named
            names.resize(sample.filled);
        }
        if (sample.fitsAsNames(names)) {
            return names;
        }
    }
    return {};
}

/// One line for each column, as in "# 2 X position" or "# Column 2: X". None without such a list.
std::vector<std::string> namesInList(const TextSample& sample,
                                     const std::vector<std::string_view>& comments)
{
    std::vector<std::string> names;
    std::size_t listed = 0;
    for (const std::string_view comment : comments) {
        std::vector<std::string_view> words = splitFields(comment, Separator::Spaces);
        if (!words.empty() && lowercase(words[0]).starts_with("col")) {
            words.erase(words.begin());
        }
        if (words.size() < 2) {
            continue;
        }
        const auto place = parseInteger(words[0].substr(0, words[0].find_first_of(":)")), false);
        if (place && *place > std::ssize(names) && std::cmp_less_equal(*place, sample.filled) &&
            (*place == 1 || listed > 0)) {
            names.resize(*place - 1); // a vector takes several places
            names.emplace_back(words[1]);
            ++listed;
        }
    }
    const bool whole =
        listed > 1 && (listed == sample.filled || std::ranges::count_if(names, isRoleName) > 1);
    names.resize(whole ? sample.filled : 0);
    return names;
}

} // namespace

std::vector<std::string> namesInComments(const TextSample& sample, std::size_t bodyLine)
{
    std::vector<std::string_view> comments;
    for (const auto& [line, text] : sample.comments) {
        if (line < bodyLine) {
            comments.push_back(text);
        }
    }
    // The last comment needs only to fit. An earlier one must also name roles.
    std::vector<std::string> best = namesInList(sample, comments);
    for (std::size_t i = comments.size(); i-- > 0;) {
        std::vector<std::string> names = namesInLine(sample, comments[i]);
        const auto roles = std::ranges::count_if(names, isRoleName);
        if ((best.empty() && i + 1 == comments.size()) ||
            (roles > 1 && roles > std::ranges::count_if(best, isRoleName))) {
            best = std::move(names);
        }
    }
    best.resize(std::max(best.size(), sample.filled));
    return best;
}

} // namespace trigon::io
