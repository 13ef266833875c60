#pragma once

#include "core/message.hpp"

#include <QObject>
#include <QProcess>

#include <mutex>
#include <vector>

namespace trigon::app {

/// How a worker's process ended.
struct EngineExit {
    QString reason; ///< a sentence or two for the user
    QString words;  ///< the end of its standard error
    int status = 0;
    bool ran = true;      ///< false if it could not be started
    bool aborted = false; ///< by this side
};

/// Owns the worker's process and decodes what it says, on a thread of its own. Only `take` may be
/// called from other threads.
class EngineLink : public QObject {
    Q_OBJECT
public:
    void start(const QStringList& command);
    void write(const QByteArray& bytes);
    /// Kills the worker; `stopped` gives the reason.
    void abort(const QString& reason);
    /// Ends the worker without `stopped`.
    void close();

    /// The messages since the last call, with only the newest frame and status of each request.
    std::vector<Message> take();

signals:
    void started(qint64 pid);
    /// There is something to `take`.
    void received();
    void stopped(const trigon::app::EngineExit& exit);

private:
    void readOutput();
    bool skipGreeting();
    void post(Message message);
    void reportExit(int code, QProcess::ExitStatus status);
    void release();

    QProcess* process_ = nullptr;
    MessageReader reader_;
    bool greeted_ = false;
    QByteArray errorTail_;
    QString fault_; ///< why the link itself ended the worker
    std::mutex mutex_;
    std::vector<Message> inbox_;
};

} // namespace trigon::app
