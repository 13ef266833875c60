#pragma once

#include "app/client/request.hpp"

#include <QElapsedTimer>
#include <QStringList>
#include <QThread>

#include <filesystem>
#include <map>

namespace trigon::app {

class EngineLink;
struct EngineExit;

/// What the engine's greeting says about its machine.
struct EngineInfo {
    QString version;
    int threads = 0;
    QString gpu; ///< empty if there is none
    std::filesystem::path home;
};

/// One `trigon-engine serve` and its open requests. Nothing here blocks: another thread owns the
/// process and decodes its messages, and requests wait for its greeting. If the worker dies, its
/// requests fail with the reason, a new worker starts, and those that follow detached runs attach
/// to them again.
class Connection : public QObject {
    Q_OBJECT
public:
    /// `command` is a program and its arguments. Nothing starts before `open` or `send`.
    explicit Connection(QStringList command);
    ~Connection() override;

    /// Starts the worker, unless there is one.
    void open();
    /// Adds the request's `id`. `owner` becomes its Qt parent.
    Request* send(Message message, QObject* owner);

    /// Nothing until the first worker has greeted.
    [[nodiscard]] const std::optional<EngineInfo>& info() const { return info_; }
    [[nodiscard]] bool started() const { return started_; }
    [[nodiscard]] bool greeted() const { return greeted_; }
    /// 0 while there is no worker.
    [[nodiscard]] qint64 workerPid() const { return workerPid_; }
    /// Whether any request is open, apart from those that follow detached runs.
    [[nodiscard]] bool answering() const;

signals:
    /// A worker is starting.
    void opening();
    /// A worker has greeted.
    void ready();
    /// The worker is gone; `reason` is a sentence for the user.
    void died(const QString& reason);

protected:
    /// Takes a request while there is no worker. By default it starts one.
    virtual void await(Request& request);
    /// Takes a request while there is a worker, and sees that it is transmitted or fails.
    virtual void submit(Request& request);
    /// Decides what becomes of the requests when the worker has gone.
    virtual void recover(const EngineExit& exit, bool hadGreeted);

    /// A worker that is running is replaced. Requests that it had begun fail, except for runs.
    void setCommand(QStringList command);
    void transmit(Request& request, const Value& header);
    /// Ends the worker, which `recover` then hears.
    void abort(const QString& reason);
    /// `action` may end any request.
    void forEachRequest(const std::function<void(Request&)>& action);
    /// The worker's age in milliseconds.
    [[nodiscard]] qint64 age() const { return age_.elapsed(); }

private:
    friend class Request;

    void greet(const Value& hello);
    void write(const Message& message);
    void cancel(Request& request);
    void forget(const Request& request);
    void dispatch();
    void noteExit(const EngineExit& exit);

    QStringList command_;
    QThread thread_;
    EngineLink* link_; ///< lives in `thread_`
    bool started_ = false;
    bool greeted_ = false;
    bool replacing_ = false; ///< the worker has been ended for another command
    int earlyDeaths_ = 0;    ///< workers in a row that died young
    QElapsedTimer age_;
    qint64 workerPid_ = 0;
    std::optional<EngineInfo> info_;
    std::int64_t lastId_ = 0;
    std::map<std::int64_t, Request*> requests_;
};

} // namespace trigon::app
