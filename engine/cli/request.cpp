#include "cli/request.hpp"

#include <utility>

namespace trigon::cli {

Request::Request(Value header, Outbox outbox)
    : header_(std::move(header)), outbox_(std::move(outbox))
{
}

void Request::reply(Value header, const Frame& frame) const
{
    header.set("id", header_["id"]);
    outbox_({std::move(header), frame});
}

void Request::conclude(const std::function<Message()>& answer) const
{
    try {
        Message last = answer();
        if (last.header["type"].isNull()) {
            last.header.set("type", "done");
        }
        reply(std::move(last.header), last.frame);
    } catch (const std::exception&) {
        reply(describeCurrentException());
    }
}

void Request::phase(std::string_view name)
{
    progress_.begin(name);
    reply(progress_.status());
}

void Request::progress(double share)
{
    constexpr double secondsBetweenReports = 0.1;
    progress_.reach(share);
    if (sinceStatus_.seconds() > secondsBetweenReports) {
        sinceStatus_ = {};
        reply(progress_.status());
    }
}

void Request::log(std::string_view line)
{
    reply(Value::Table{{"type", "log"}, {"text", line}});
}

void Request::warning(std::string_view text)
{
    reply(Value::Table{{"type", "warning"}, {"text", text}});
}

void Request::frame(const Frame& frame)
{
    Frame labelled = frame;
    labelled.merge({{}, frameAttributes_});
    labelled.attributes.set("partial", true);
    reply(Value::Table{{"type", "frame"}}, labelled);
}

} // namespace trigon::cli
