#pragma once

#include <filesystem>
#include <string_view>

namespace trigon::io {

/// "out.h5" and ".live" give "out.h5.live".
std::filesystem::path withSuffix(std::filesystem::path path, std::string_view suffix);

/// The name under which `path` is written until it is whole.
inline std::filesystem::path unfinishedName(const std::filesystem::path& path)
{
    return withSuffix(path, ".part");
}

/// Puts `finished` on the disk and renames it to `path`, so that even after a power cut `path`
/// holds either its old content or the new.
void replaceFile(const std::filesystem::path& finished, const std::filesystem::path& path);

/// Readers see the old content or all of the new. Does not wait for the disk.
void writeWholeFile(const std::filesystem::path& path, std::string_view content);

/// Whether a process has this file locked, as HDF5 has any that it is writing.
bool isLocked(const std::filesystem::path& file);

/// Removes the file if it is there.
void discard(const std::filesystem::path& file);

} // namespace trigon::io
