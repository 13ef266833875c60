#pragma once

#include "core/message.hpp"

#include <QObject>

#include <optional>

namespace trigon::app {

class EngineClient;

/// How far a job has come.
struct Status {
    QString phase;
    double progress = 0; ///< of the phase, 0 to 1
    std::optional<double> secondsLeft;
    qint64 pid = 0; ///< of a detached run, once known
};

struct Failure {
    QString message;
    bool refused = false; ///< the input is at fault
    std::string key;      ///< the dotted job key at fault, if any
    QString reason;       ///< `message` without the key
};

/// One request to the engine; docs/protocol.md lists them. Its signals arrive on the GUI thread,
/// never before control has returned to the event loop. It emits exactly one of `done`, `failed`
/// and `cancelled`, then `ended`, and then deletes itself: hold it in a `QPointer`.
///
/// Deleting it (or its parent) earlier withdraws it silently, except that a run goes on.
class Request : public QObject {
    Q_OBJECT
public:
    ~Request() override;

    /// No more frames arrive. `cancelled` follows, unless the work was already finished.
    void cancel();
    [[nodiscard]] bool active() const { return client_ != nullptr; }

signals:
    void statusChanged(const trigon::app::Status& status);
    void logged(const QString& line);
    void warned(const QString& text);
    /// The work so far. Frames that the window had no time for are left out.
    void frameArrived(const trigon::Frame& frame);
    /// The result or answer, and the reply's header.
    void done(const trigon::Frame& frame, const trigon::Value& header);
    void failed(const trigon::app::Failure& failure);
    void cancelled();
    void ended();

private:
    friend class EngineClient;
    Request(EngineClient& client, Value header, QObject* parent);

    [[nodiscard]] std::int64_t id() const { return header_["id"].integer(); }
    /// Whether it follows a process of its own, which outlives the worker.
    [[nodiscard]] bool detached() const;
    void deliver(const Message& reply);
    void finish(std::string_view type, const Message& reply);

    EngineClient* client_; ///< null once it has ended
    Value header_;
    bool cancelling_ = false;
};

} // namespace trigon::app
