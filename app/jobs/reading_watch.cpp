#include "app/jobs/reading_watch.hpp"

#include <QTimer>

namespace trigon::app {
namespace {

/// Small files are read without a flicker of the progress bar.
constexpr std::chrono::milliseconds readingDelay{300};

} // namespace

void ReadingWatch::watch(Request& request)
{
    requests_.removeIf(std::not_fn(isActive));
    requests_.append(&request);
    connect(&request, &Request::statusChanged, this, [this, &request](const Status& status) {
        if (reader_ != &request && status.phase.startsWith("Reading")) {
            reader_ = &request;
            age_.start();
            QTimer::singleShot(readingDelay, Qt::PreciseTimer, this, &ReadingWatch::changed);
        }
        if (reader_ == &request) {
            status_ = status;
            emit changed();
        }
    });
    connect(&request, &Request::ended, this, &ReadingWatch::changed);
}

std::optional<Status> ReadingWatch::status() const
{
    const bool slow = isActive(reader_) && age_.durationElapsed() > readingDelay / 2;
    return slow ? std::optional(status_) : std::nullopt;
}

void ReadingWatch::cancel()
{
    for (const QPointer<Request>& request : std::exchange(requests_, {})) {
        if (!request.isNull()) {
            disconnect(request, &Request::statusChanged, this, nullptr);
            request->cancel();
        }
    }
    reader_.clear();
    emit changed();
}

} // namespace trigon::app
