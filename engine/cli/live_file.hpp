#pragma once

#include "core/message.hpp"

#include <filesystem>
#include <optional>

/// The files through which a run and those who watch it talk. Their names follow the result's.
namespace trigon::cli {

std::filesystem::path livePath(const std::filesystem::path& result);
std::filesystem::path cancelPath(const std::filesystem::path& result);

/// The header holds `pid`, `host`, `status`, `log` (a list of `log` and `warning` headers),
/// `log_start` (how many older ones were dropped), `frame_number`, and `outcome` once the run has
/// failed or been cancelled. The frame is the newest one.
void writeLiveFile(const std::filesystem::path& result, const Message& state);
/// Nothing if there is no such file.
std::optional<Message> readLiveFile(const std::filesystem::path& result);

/// The first message in any file; nothing if there is none.
std::optional<Message> readMessageFile(const std::filesystem::path& file);

std::string hostName();

} // namespace trigon::cli
