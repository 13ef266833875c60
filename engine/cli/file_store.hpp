#pragma once

#include "core/context.hpp"
#include "core/job.hpp"
#include "io/frame_file.hpp"

#include <map>

namespace trigon::cli {

/// Refuses a result that has no folder, that another run is writing, or that would replace a folder
/// or `jobFile`.
void checkResultPath(const std::filesystem::path& result, const std::filesystem::path& jobFile);

/// Keeps a run's result and checkpoint in files.
class FileStore : public ResultStore {
public:
    FileStore(std::filesystem::path result, const Job& job);

    /// For a process that ends without running destructors.
    static void discardUnfinished(const std::filesystem::path& result);

    /// The context whose inputs, with the job, make up a checkpoint's identity.
    void follow(const Context& context) { context_ = &context; }
    /// Adds the root attributes and the inputs' checksums, and puts the result in its place.
    void commit(Value attributes);

    void write(const Frame& part) override { writer_.write(part); }
    void writeRows(const RowBlock& block) override;
    [[nodiscard]] std::filesystem::path path() const override { return result_; }
    void addCheckpointRows(const RowBlock& block) override;
    void saveCheckpoint(const Frame& state) override;
    std::optional<Frame> loadCheckpoint() override;

private:
    [[nodiscard]] bool isThisJob(const std::string& toml) const;
    const std::string& checksum(const std::filesystem::path& input);
    std::string inputChecksums();
    io::FrameFileWriter& nextCheckpoint();

    std::filesystem::path result_;
    std::filesystem::path checkpoint_;
    const JobKind* kind_;
    std::string essentialJob_;
    const Context* context_ = nullptr;
    std::map<std::filesystem::path, std::string> checksums_;
    io::FrameFileWriter writer_;
    std::optional<io::FrameFileWriter> nextCheckpoint_;
};

} // namespace trigon::cli
