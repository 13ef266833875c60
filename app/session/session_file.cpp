#include "app/session/session_file.hpp"

#include "core/error.hpp"
#include "core/toml.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace trigon::app {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostEntries = 1000;

Value mapDisplayFiles(const Value& value, const PathMap& map)
{
    if (value.isList()) {
        Value::List items;
        for (const Value& item : value.list()) {
            items.push_back(mapDisplayFiles(item, map));
        }
        return items;
    }
    if (!value.isTable()) {
        return value;
    }
    Value::Table entries;
    for (const auto& [key, item] : value.table()) {
        const bool isFile = key == "file" && item.isText() && !item.text().empty();
        entries.emplace_back(key, isFile ? map(item.text()).string() : mapDisplayFiles(item, map));
    }
    return entries;
}

/// Relative if the two lie close enough to be moved together.
fs::path nameFrom(const fs::path& folder, const fs::path& file)
{
    constexpr int mostStepsUp = 2;
    const fs::path relative = file.lexically_relative(folder);
    const auto up = std::ranges::count(relative, fs::path(".."));
    const bool throughRoot = up + 1 >= std::distance(folder.begin(), folder.end());
    return relative.empty() || up > mostStepsUp || throughRoot ? file : relative;
}

Value unlessEmpty(const std::string& text)
{
    return text.empty() ? Value() : text;
}

/// One line for each entry that is not null.
std::string section(std::string_view heading, const Value::Table& entries)
{
    std::string text = fmt::format("\n{}\n", heading);
    for (const auto& entry : entries) {
        if (!entry.second.isNull()) {
            const std::string braced = toTomlValue(Value::Table{entry});
            text += braced.substr(2, braced.size() - 4) + '\n';
        }
    }
    return text;
}

void checkVersion(const Value& version)
{
    if (!version.isInteger() || version.integer() < 1) {
        throw InputError("this is no Trigon session, which starts with trigon_session = 1.");
    }
    if (version.integer() > sessionFormat) {
        throw InputError(fmt::format("session format {} is newer than format {}, the latest that "
                                     "this Trigon reads. Update Trigon.",
                                     version.integer(), sessionFormat));
    }
}

/// Reads an entry, and names its key if it has the wrong type.
template <typename Read>
auto readEntry(const Value& table, const std::string& key, Read read)
{
    try {
        return std::invoke(read, table[key]);
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

std::string textAt(const Value& table, const std::string& key, std::string_view fallback = "")
{
    return table[key].isNull() ? std::string(fallback) : readEntry(table, key, &Value::text);
}

Value::List entriesAt(const Value& document, const std::string& key)
{
    Value::List entries = readEntry(document, key, &Value::list);
    if (entries.size() > mostEntries) {
        throw InputError(key, fmt::format("has more than {} entries.", mostEntries));
    }
    return entries;
}

Session::Workspace workspaceOf(const Value& entry, const std::vector<const JobKind*>& kinds)
{
    const std::string name = textAt(entry, "kind");
    const auto kind = std::ranges::find(kinds, name, &JobKind::name);
    if (kind == kinds.end()) {
        std::vector<std::string> known;
        std::ranges::transform(kinds, std::back_inserter(known), &JobKind::name);
        throw InputError(
            "kind", fmt::format("\"{}\" is no kind of job. {}", name, suggestName(name, known)));
    }
    return {.kind = *kind,
            .job = readEntry(entry, "job", &Value::table),
            .directory = textAt(entry, "directory", "."),
            .jobFile = textAt(entry, "job_file"),
            .title = textAt(entry, "title"),
            .shown = textAt(entry, "shown"),
            .display = readEntry(entry, "display", &Value::table),
            .current = entry["current"] == Value(true)};
}

Session sessionOf(const Value& document, const std::vector<const JobKind*>& kinds)
{
    checkVersion(document["trigon_session"]);
    Session session;
    for (const Value& entry : entriesAt(document, "workspace")) {
        session.workspaces.push_back(workspaceOf(entry, kinds));
    }
    for (const Value& entry : entriesAt(document, "result")) {
        session.results.push_back(
            {readEntry(entry, "file", &Value::text), textAt(entry, "directory", ".")});
    }
    return session;
}

} // namespace

void Session::mapPaths(const PathMap& mapNeeded, const PathMap& mapOptional)
{
    const auto replace = [](fs::path& path, const PathMap& map) {
        path = path.empty() ? path : map(path);
    };
    for (Workspace& workspace : workspaces) {
        workspace.job = withPaths(workspace.kind->schema, workspace.job, mapNeeded);
        workspace.display = mapDisplayFiles(workspace.display, mapNeeded);
        replace(workspace.shown, mapNeeded);
        replace(workspace.directory, mapOptional);
        replace(workspace.jobFile, mapOptional);
    }
    for (Result& result : results) {
        replace(result.file, mapNeeded);
        replace(result.directory, mapOptional);
    }
}

std::vector<fs::path> Session::neededFiles() const
{
    Session inUse = *this;
    for (Workspace& workspace : inUse.workspaces) {
        workspace.job = applicablePart(workspace.kind->schema, workspace.job);
        workspace.shown.clear();
    }
    std::vector<fs::path> files;
    std::set<fs::path> seen;
    const auto note = [&](const fs::path& file) {
        if (seen.insert(file).second) {
            files.push_back(file);
        }
        return file;
    };
    inUse.mapPaths(note, std::identity());
    return files;
}

std::string sessionText(Session session, const fs::path& file)
{
    const auto relative = [&](const fs::path& path) { return nameFrom(file.parent_path(), path); };
    session.mapPaths(relative, relative);
    std::string text = fmt::format("# A Trigon session. Paths are relative to this file.\n"
                                   "trigon_session = {}\n",
                                   sessionFormat);
    for (const Session::Workspace& workspace : session.workspaces) {
        text += section("[[workspace]]", {{"kind", workspace.kind->name},
                                          {"current", workspace.current ? true : Value()},
                                          {"title", unlessEmpty(workspace.title)},
                                          {"directory", workspace.directory.string()},
                                          {"job_file", unlessEmpty(workspace.jobFile)},
                                          {"shown", unlessEmpty(workspace.shown)}});
        text += section("[workspace.job]", workspace.job.table());
        text += section("[workspace.display]", workspace.display.table());
    }
    for (const Session::Result& result : session.results) {
        text += section("[[result]]",
                        {{"file", result.file.string()}, {"directory", result.directory.string()}});
    }
    return text;
}

Session parseSession(std::string_view text, const fs::path& file,
                     const std::vector<const JobKind*>& kinds)
{
    const Value document = parseToml(text, file.string());
    try {
        Session session = sessionOf(document, kinds);
        const auto absolute = [&](const fs::path& path) {
            const fs::path whole = (file.parent_path() / path).lexically_normal();
            return whole.has_filename() ? whole : whole.parent_path();
        };
        session.mapPaths(absolute, absolute);
        return session;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace trigon::app
