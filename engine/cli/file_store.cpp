#include "cli/file_store.hpp"

#include "core/toml.hpp"
#include "io/checkpoint_file.hpp"
#include "io/checksum.hpp"
#include "io/replace_file.hpp"

#include <fmt/format.h>

#include <utility>

namespace trigon::cli {
namespace {

std::string essentialToml(const Job& job)
{
    return Job{job.kind, essentialPart(job.kind->schema, job.values), {}}.toml();
}

} // namespace

void checkResultPath(const std::filesystem::path& result, const std::filesystem::path& jobFile)
{
    if (const auto folder = absolute(result).parent_path(); !is_directory(folder)) {
        throw InputError(fmt::format("The result's folder, {}, does not exist.", folder.string()));
    }
    if (std::error_code absent; is_directory(result) || equivalent(result, jobFile, absent)) {
        throw InputError(fmt::format("The result cannot replace {}. Name a file such as result.h5.",
                                     result.string()));
    }
    if (io::isLocked(io::unfinishedName(result))) {
        throw InputError(fmt::format("Another run is writing {}. Stop it, or choose another name.",
                                     result.string()));
    }
}

FileStore::FileStore(std::filesystem::path result, const Job& job)
    : result_(std::move(result)), checkpoint_(io::checkpointPath(result_)), kind_(job.kind),
      essentialJob_(essentialToml(job)), writer_(result_)
{
}

void FileStore::discardUnfinished(const std::filesystem::path& result)
{
    io::discard(io::unfinishedName(result));
    io::discard(io::unfinishedName(io::checkpointPath(result)));
}

void FileStore::commit(Value attributes)
{
    std::string lines;
    for (const std::filesystem::path& input : context_->inputs()) {
        if (std::error_code absent; equivalent(input, result_, absent)) {
            throw InputError(fmt::format("The result would replace {}, an input of the job. "
                                         "Choose another name.",
                                         input.string()));
        }
        lines += fmt::format("{}  {}\n", checksum(input), input.string());
    }
    attributes.set("checksums", lines);
    writer_.write({{}, std::move(attributes)});
    writer_.commit();
    io::discard(checkpoint_);
}

void FileStore::writeRows(const RowBlock& block)
{
    writer_.writeRows(block.name, block.rows, block.first, block.total);
}

io::FrameFileWriter& FileStore::nextCheckpoint()
{
    return nextCheckpoint_ ? *nextCheckpoint_ : nextCheckpoint_.emplace(checkpoint_);
}

void FileStore::addCheckpointRows(const RowBlock& block)
{
    nextCheckpoint().writeRows(fmt::format("{}/{}", io::checkpointRowsGroup, block.name),
                               block.rows, block.first, block.total);
}

void FileStore::saveCheckpoint(const Frame& state)
{
    io::FrameFileWriter& writer = nextCheckpoint();
    writer.write(state);
    writer.write({{}, Value::Table{{"job", essentialJob_}, {"checksums", inputChecksums()}}});
    writer.commit();
    nextCheckpoint_.reset();
}

std::optional<Frame> FileStore::loadCheckpoint()
{
    if (!exists(checkpoint_)) {
        return std::nullopt;
    }
    Frame state = io::readCheckpoint(checkpoint_);
    const bool sameJob = isThisJob(state.attributes["job"].textOr(""));
    if (!sameJob || state.attributes["checksums"] != inputChecksums()) {
        throw InputError(fmt::format(
            "The checkpoint {} belongs to another job: its {} differ. Run that job, or remove the "
            "checkpoint to start afresh.",
            checkpoint_.string(), sameJob ? "input files" : "parameters"));
    }
    return state;
}

/// An earlier release has not written the keys that were added since, so it is accepted anew.
bool FileStore::isThisJob(const std::string& toml) const
{
    try {
        return toml == essentialJob_ ||
               essentialToml(kind_->accept(parseToml(toml), {})) == essentialJob_;
    } catch (const InputError&) {
        return false;
    }
}

const std::string& FileStore::checksum(const std::filesystem::path& input)
{
    std::string& known = checksums_[input];
    if (known.empty()) {
        known = io::fileChecksum(input);
    }
    return known;
}

std::string FileStore::inputChecksums()
{
    std::string all;
    for (const std::filesystem::path& input : context_->inputs()) {
        all += checksum(input) + '\n';
    }
    return all;
}

} // namespace trigon::cli
