#include "app/session/moved_files.hpp"

#include "core/error.hpp"
#include "core/toml.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::app {
namespace {

namespace fs = std::filesystem;

/// The first of `places` that exists, or else `fallback`.
fs::path firstFound(const std::vector<fs::path>& places, const fs::path& fallback)
{
    const auto found = std::ranges::find_if_not(places, isMissing);
    return found == places.end() ? fallback : *found;
}

} // namespace

bool isMissing(const fs::path& file)
{
    std::error_code unreadable;
    return !isRemote(file) && !fs::exists(file, unreadable);
}

void noteMove(Session& session, const fs::path& from, const fs::path& to)
{
    const auto moved = [&](const fs::path& path) {
        const fs::path place =
            (to.parent_path() / path.lexically_relative(from.parent_path())).lexically_normal();
        return place.has_filename() ? place : place.parent_path();
    };
    session.mapPaths(
        [&](const fs::path& file) {
            return file == from
                       ? to
                       : firstFound({file, moved(file), to.parent_path() / file.filename()}, file);
        },
        [&](const fs::path& path) { return firstFound({path, moved(path)}, path); });
}

Job jobOfResult(const fs::path& result, const Value& attributes,
                const std::vector<const JobKind*>& kinds, fs::path directory,
                const std::vector<fs::path>& known)
{
    const Value content = parseToml(attributes["job"].textOr(""), result.filename().string());
    const std::string name = content["kind"].textOr("");
    const auto kind = std::ranges::find(kinds, name, &JobKind::name);
    if (kind == kinds.end()) {
        throw InputError(name.empty() ? "It is no Trigon result."
                                      : fmt::format("Its job is of another kind, \"{}\".", name));
    }
    const fs::path home = result.parent_path();
    directory = firstFound({directory, attributes["job_directory"].textOr("")}, home);
    const auto seek = [&](const fs::path& input) -> fs::path {
        if (!isMissing(directory / input)) {
            return input;
        }
        std::vector<fs::path> places;
        std::ranges::copy_if(known, std::back_inserter(places), [&](const fs::path& file) {
            return file.filename() == input.filename();
        });
        places.insert(places.end(), {(home / input).lexically_normal(), home / input.filename()});
        std::erase_if(places, [](const fs::path& place) {
            std::error_code unreadable;
            return !fs::exists(place, unreadable);
        });
        return places.empty() ? input : fs::path(pathFrom(directory, places.front()));
    };
    return (*kind)->accept(withPaths((*kind)->schema, content, seek), directory);
}

} // namespace trigon::app
