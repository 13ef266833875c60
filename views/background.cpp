#include "views/background.hpp"

#include <QCoreApplication>
#include <QPointer>
#include <QThreadPool>

namespace trigon::views {
namespace {

/// Used on the GUI thread only.
int& runningTasks()
{
    static int count = 0;
    return count;
}

/// Not the global pool, for which Qt's own painting waits.
QThreadPool& pool()
{
    static const QPointer<QThreadPool> threads = new QThreadPool(QCoreApplication::instance());
    return *threads;
}

} // namespace

void Background::cancel()
{
    waiting_ = nullptr;
    wanted_ = false;
}

bool Background::anyBusy()
{
    return runningTasks() > 0;
}

void Background::finishAll()
{
    while (anyBusy()) {
        pool().waitForDone();
        QCoreApplication::sendPostedEvents(&pool(), QEvent::MetaCall);
    }
}

void Background::start(Task task)
{
    if (running_) {
        waiting_ = std::move(task);
        return;
    }
    running_ = wanted_ = true;
    ++runningTasks();
    pool().start([task = std::move(task), self = QPointer(this), home = &pool()] {
        Delivery delivery;
        try {
            delivery = task();
        } catch (...) {
            delivery = [error = std::current_exception()] { std::rethrow_exception(error); };
        }
        QMetaObject::invokeMethod(home, [self, delivery = std::move(delivery)] {
            --runningTasks();
            if (!self.isNull()) {
                self->finish(delivery);
            }
        });
    });
}

void Background::finish(const Delivery& delivery)
{
    const bool wanted = wanted_;
    running_ = false;
    if (waiting_) {
        start(std::exchange(waiting_, nullptr));
    }
    try {
        if (wanted) {
            delivery();
        }
    } catch (const std::exception& error) {
        emit failed(error.what());
    }
}

} // namespace trigon::views
