#pragma once

#include "app/client/connection.hpp"

#include <QFile>

namespace trigon::app {

/// Keeps a host's copy of one file as it was when this was made. A copy with the file's size and
/// time is left alone. The transfer pauses while nothing is connected to `arrived`.
class Upload : public QObject {
    Q_OBJECT
public:
    Upload(Connection& connection, const std::filesystem::path& file, std::filesystem::path copy);

    /// Starts or goes on.
    void resume();
    /// Fails those who wait, and deletes this.
    void abandon();
    [[nodiscard]] bool complete() const { return complete_; }
    /// False once it has failed, or the file has changed.
    [[nodiscard]] bool valid() const;

signals:
    void progressed(double share);
    void arrived();
    void failed(const QString& reason);

private:
    Request* send(Value header, const Frame& frame = {});
    void sendPiece();
    void fail(const QString& reason);

    Connection& connection_;
    QFile file_;
    std::filesystem::path copy_;
    qint64 size_;
    qint64 modified_;
    bool busy_ = false;
    bool complete_ = false;
    bool failed_ = false;
};

} // namespace trigon::app
