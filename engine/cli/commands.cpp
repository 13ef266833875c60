#include "cli/commands.hpp"

#include "cli/file_store.hpp"
#include "cli/hardware.hpp"
#include "cli/job_kinds.hpp"
#include "cli/live_file.hpp"
#include "cli/run_sink.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"
#include "correlation/merge.hpp"
#include "io/table_inspection.hpp"
#include "io/text_encoding.hpp"

#include <fmt/format.h>

namespace trigon::cli {
namespace {

void applySetting(Value& document, std::string_view setting)
{
    const std::size_t equals = setting.find('=');
    const std::string key(trimmed(setting.substr(0, equals)));
    if (equals == std::string_view::npos || key.empty()) {
        throw InputError(fmt::format("--set takes KEY=VALUE, not \"{}\".", setting));
    }
    try {
        document.setAt(key, parseTomlValue(trimmed(setting.substr(equals + 1))));
    } catch (const InputError& error) {
        throw error.under(key);
    }
}

void checkResultPath(const std::filesystem::path& result, const std::filesystem::path& jobFile)
{
    if (const auto folder = absolute(result).parent_path(); !is_directory(folder)) {
        throw InputError(fmt::format("The result's folder, {}, does not exist.", folder.string()));
    }
    if (std::error_code absent; is_directory(result) || equivalent(result, jobFile, absent)) {
        throw InputError(fmt::format("The result cannot replace {}. Name a file such as result.h5.",
                                     result.string()));
    }
}

/// Returns the summary.
std::string solveIntoFile(const Job& job, Device device, const std::filesystem::path& result,
                          RunSink& sink)
{
    const std::string hardware = describeHardware(device);
    sink.labelFrames(jobAttributes(job));
    sink.log(fmt::format("Running {} on {} ({}).", job.kind->name, deviceName(device), hardware));

    Cache cache;
    FileStore store(result, job);
    Context context(device, sink, cache, store);
    store.follow(context);
    solverFor(job.kind->name).solve(job, context);

    Value attributes = resultAttributes(job, context);
    const double seconds = attributes["compute_seconds"].number();
    attributes.set("log", sink.transcript());
    sink.phase("Writing the result");
    store.commit(std::move(attributes));
    return fmt::format("Computed in {} on {}. Wrote {} ({}).", formatDuration(seconds), hardware,
                       result.string(), formatBytes(static_cast<double>(file_size(result))));
}

} // namespace

Job loadJob(const JobOptions& options)
{
    Value document = io::readJobFile(options.file);
    for (const std::string& setting : options.settings) {
        applySetting(document, setting);
    }
    return acceptJob(document, options.directory.empty() ? absolute(options.file).parent_path()
                                                         : options.directory);
}

void run(const JobOptions& options, const std::filesystem::path& result, bool detached)
{
    checkResultPath(result, options.file);
    if (!detached) {
        discard(cancelPath(result));
    }
    RunSink sink(result);
    std::string summary;
    try {
        const Job job = loadJob(options);
        if (detached) {
            discard(options.file);
        }
        summary = solveIntoFile(job, chooseDevice(options.device), result, sink);
    } catch (const std::exception&) {
        const Value outcome = describeCurrentException();
        sink.finish(detached || outcome["refused"].isNull() ? outcome : Value());
        throw;
    }
    sink.finish({});
    fmt::println("{}", summary);
}

void merge(const std::vector<std::string>& parts, const std::filesystem::path& result)
{
    for (const std::string& part : parts) {
        checkResultPath(result, part);
    }
    auto [job, merged] = correlation::mergeParts(
        parts, [](const std::string& part) { return io::readFrameFile(part); });
    merged.merge({{}, jobAttributes(job)});
    merged.attributes.set("log", fmt::format("Merged from {}.\n", join(parts, ", ")));
    io::FrameFileWriter writer(result);
    writer.write(merged);
    writer.commit();
    fmt::println("Merged {} parts into {}.", parts.size(), result.string());
}

void printEstimate(const JobOptions& options)
{
    const Job job = loadJob(options);
    Sink sink;
    Cache cache;
    ResultStore store;
    Context context(chooseDevice(options.device), sink, cache, store);
    const Estimate cost = solverFor(job.kind->name).estimate(job, context);
    fmt::println("Time:   {} to {} on {}", formatDuration(cost.fewestSeconds),
                 formatDuration(cost.mostSeconds), describeHardware(context.device()));
    fmt::println("Memory: {}", formatBytes(cost.memoryBytes));
    fmt::println("Disk:   {}", formatBytes(cost.diskBytes));
    if (!cost.advice.empty()) {
        fmt::println("{}", cost.advice);
    }
}

Value inspect(const std::filesystem::path& file, Sink& sink)
{
    if (Value result = io::inspectResult(file); !result.isNull()) {
        return result;
    }
    return io::inspectTable(file, sink);
}

} // namespace trigon::cli
