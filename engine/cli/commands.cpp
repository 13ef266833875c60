#include "cli/commands.hpp"

#include "cli/file_store.hpp"
#include "cli/hardware.hpp"
#include "cli/job_kinds.hpp"
#include "cli/reports.hpp"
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
