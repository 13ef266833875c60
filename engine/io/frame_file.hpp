#pragma once

#include "core/frame.hpp"

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace trigon::io {

/// Writes frames into an HDF5 file: a result or a checkpoint. The file grows under another name,
/// so whatever is at `path` stays whole until `commit` replaces it.
class FrameFileWriter {
public:
    explicit FrameFileWriter(std::filesystem::path path);
    FrameFileWriter(const FrameFileWriter&) = delete;
    FrameFileWriter& operator=(const FrameFileWriter&) = delete;
    /// Removes the unfinished file.
    ~FrameFileWriter();

    /// Replaces datasets and attributes of the same names.
    void write(const Frame& part);
    /// Part of a dataset with `total` rows, which the part at row 0 creates.
    void writeRows(const std::string& name, const Array& rows, std::size_t first,
                   std::size_t total);
    void commit();

private:
    struct OpenFile;

    std::filesystem::path path_;
    std::filesystem::path unfinished_;
    std::unique_ptr<OpenFile> file_;
};

/// Which datasets of a file to load.
struct DatasetFilter {
    std::vector<std::string> names; ///< datasets or groups; empty for all
    double largestBytes = 1e18;     ///< larger datasets are left out
    std::string skipped;            ///< a group that is left out, if any
    /// Each dataset's rows are cut into `parts` even runs, of which only this one is loaded.
    std::size_t part = 0;
    std::size_t parts = 1;
};

/// All attributes and the chosen datasets. Refuses a file of a newer format.
Frame readFrameFile(const std::filesystem::path& path, const DatasetFilter& filter = {});

/// For a Trigon result, a table of its `attributes` and of its `datasets` with their shapes and
/// units. Null for any other file.
Value inspectResult(const std::filesystem::path& path);

} // namespace trigon::io
