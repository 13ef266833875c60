#pragma once

#include "core/message.hpp"

#include <QObject>
#include <QPointer>

#include <optional>

namespace trigon::app {

class Connection;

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
    [[nodiscard]] bool active() const { return !ended_; }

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
    friend class Connection;
    friend class EngineClient;
    friend class HostConnection;
    /// Without a connection it can only fail.
    Request(Connection* connection, Message message, QObject* parent);

    [[nodiscard]] const Value& header() const { return message_.header; }
    [[nodiscard]] std::int64_t id() const { return header()["id"].integer(); }
    /// Whether it concerns a process of its own, which outlives the worker.
    [[nodiscard]] bool detached() const;
    /// Whether that process has been started.
    [[nodiscard]] bool following() const { return header()["op"] == "attach"; }
    [[nodiscard]] bool cancelling() const { return cancelling_; }

    void deliver(const Message& reply);
    void finish(std::string_view type, const Message& reply);
    void fail(const Failure& failure);
    /// These act once control has returned to the event loop.
    void endLater(const Value& reply);
    void failLater(const Failure& failure);
    void announceLater(const QString& phase, double progress = 0);

    Connection* connection_; ///< null once either has ended
    Message message_;
    bool sent_ = false; ///< to the present worker
    bool cancelling_ = false;
    bool doomed_ = false; ///< `endLater` has been called
    bool ended_ = false;
};

inline bool isActive(const QPointer<Request>& request)
{
    return !request.isNull() && request->active();
}

} // namespace trigon::app
