#pragma once

#include "core/message.hpp"

#include <QObject>
#include <QProcess>

#include <mutex>
#include <vector>

namespace trigon::app {

/// Owns the worker's process and decodes what it says, on a thread of its own. Only `take` may be
/// called from other threads.
class EngineLink : public QObject {
    Q_OBJECT
public:
    void start(const QStringList& command);
    void write(const QByteArray& bytes);
    /// Ends the worker without `stopped`.
    void close();

    /// The messages since the last call, with only the newest frame and status of each request.
    std::vector<Message> take();

signals:
    void started(qint64 pid);
    /// There is something to `take`.
    void received();
    void stopped(const QString& reason);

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
