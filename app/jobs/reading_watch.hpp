#pragma once

#include "app/client/request.hpp"

#include <QElapsedTimer>
#include <QPointer>

#include <optional>

namespace trigon::app {

/// Tells how far the engine has come with a large file, for whichever request has to read one.
class ReadingWatch : public QObject {
    Q_OBJECT
public:
    void watch(Request& request);
    /// All that it watches.
    void cancel();
    /// Nothing unless one of them has been reading for a while.
    [[nodiscard]] std::optional<Status> status() const;

signals:
    void changed();

private:
    QList<QPointer<Request>> requests_;
    QPointer<Request> reader_; ///< the one that the worker is serving
    Status status_;
    QElapsedTimer age_;
};

} // namespace trigon::app
