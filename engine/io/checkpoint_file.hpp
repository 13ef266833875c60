#pragma once

#include "io/frame_file.hpp"
#include "io/replace_file.hpp"

/// A checkpoint is a frame file. One of its groups holds the datasets that ranks share by rows.
namespace trigon::io {

constexpr const char* checkpointRowsGroup = "rows";

inline std::filesystem::path checkpointPath(const std::filesystem::path& result)
{
    return withSuffix(result, ".checkpoint");
}

/// All but the shared datasets.
inline Frame readCheckpoint(const std::filesystem::path& checkpoint)
{
    return readFrameFile(checkpoint, {.skipped = checkpointRowsGroup});
}

/// One rank's even share of each shared dataset, under its name within their group.
inline Frame readCheckpointRows(const std::filesystem::path& checkpoint, std::size_t rank,
                                std::size_t ranks)
{
    const Frame stored =
        readFrameFile(checkpoint, {.names = {checkpointRowsGroup}, .part = rank, .parts = ranks});
    Frame rows;
    for (const auto& [name, array] : stored.arrays) {
        rows.put(name.substr(name.find('/') + 1), array);
    }
    return rows;
}

} // namespace trigon::io
