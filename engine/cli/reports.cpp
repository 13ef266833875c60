#include "cli/reports.hpp"

#include "cli/hardware.hpp"

#include <cstdio>

namespace trigon::cli {

void Progress::begin(std::string_view phase)
{
    *this = {};
    phase_ = phase;
}

void Progress::reach(double share)
{
    share_ = share;
    if (!firstShare_) {
        firstShare_ = share;
        sinceFirst_ = {};
    }
}

std::optional<double> Progress::secondsLeft() const
{
    constexpr double settlingSeconds = 0.3;
    if (!firstShare_ || share_ <= *firstShare_ || sinceFirst_.seconds() < settlingSeconds) {
        return std::nullopt;
    }
    return sinceFirst_.seconds() * (1 - share_) / (share_ - *firstShare_);
}

Value Progress::status() const
{
    Value header = Value::Table{{"type", "status"}, {"phase", phase_}, {"progress", share_}};
    if (const auto seconds = secondsLeft()) {
        header.set("seconds_left", *seconds);
    }
    return header;
}

Value describeCurrentException()
{
    try {
        throw;
    } catch (const Cancelled&) {
        return Value::Table{{"type", "cancelled"}};
    } catch (const InputError& error) {
        return Value::Table{{"type", "failed"},
                            {"message", error.what()},
                            {"refused", true},
                            {"key", error.key()},
                            {"reason", error.reason()}};
    } catch (const std::bad_alloc&) {
        return Value::Table{{"type", "failed"},
                            {"message", "The engine ran out of memory. Make the job smaller."}};
    } catch (const std::exception& error) {
        return Value::Table{{"type", "failed"}, {"message", error.what()}};
    }
}

int reportOutcome(const Value& outcome)
{
    std::fputs((outcome["message"].textOr("Cancelled.") + '\n').c_str(), stderr);
    if (outcome["type"] == "cancelled") {
        return interruptedStatus;
    }
    return outcome["refused"].isNull() ? failedStatus : refusedStatus;
}

Value jobAttributes(const Job& job)
{
    return Value::Table{{"trigon_format", formatVersion},
                        {"kind", job.kind->name},
                        {"job", job.toml()},
                        {"job_directory", job.directory.string()}};
}

Value resultAttributes(const Job& job, const Context& context)
{
    Value attributes = jobAttributes(job);
    attributes.set("compute_seconds", context.computeSeconds());
    attributes.set("version", TRIGON_VERSION);
    attributes.set("device", deviceName(context.device()));
    attributes.set("hardware", describeHardware(context.device()));
    return attributes;
}

} // namespace trigon::cli
