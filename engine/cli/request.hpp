#pragma once

#include "cli/reports.hpp"
#include "core/message.hpp"
#include "core/sink.hpp"

#include <atomic>
#include <functional>

namespace trigon::cli {

/// Sends a message to the worker's client. It may be called from any thread.
using Outbox = std::function<void(const Message&)>;

/// One request to the worker. As a sink, it passes a solver's reports on to the client.
class Request : public Sink {
public:
    Request(Value header, Outbox outbox);

    const Value& operator[](std::string_view key) const { return header_[key]; }
    /// Adds the request's id to the header.
    void reply(Value header, const Frame& frame = {}) const;
    /// Sends what `answer` returns as `done`, or else why it threw.
    void conclude(const std::function<Message()>& answer) const;

    void cancel() { cancelled_ = true; }
    /// Frames are wanted from now on, and get these attributes.
    void labelFrames(Value attributes) { frameAttributes_ = std::move(attributes); }

    void phase(std::string_view name) override;
    void progress(double share) override;
    void log(std::string_view line) override;
    void warning(std::string_view text) override;
    [[nodiscard]] bool wantsFrames() const override { return !frameAttributes_.isNull(); }
    void frame(const Frame& frame) override;
    [[nodiscard]] bool cancelled() const override { return cancelled_; }

private:
    Value header_;
    Outbox outbox_;
    Value frameAttributes_;
    Progress progress_;
    Stopwatch sinceStatus_;
    std::atomic<bool> cancelled_ = false;
};

} // namespace trigon::cli
