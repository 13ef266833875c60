#include "app/client/connection.hpp"

#include "app/client/engine_link.hpp"
#include "app/strings.hpp"

#include <QPointer>

namespace trigon::app {
namespace {

/// After so many workers in a row have died young, the next starts only on demand.
constexpr int mostEarlyDeaths = 5;
constexpr int youngMilliseconds = 1000;

} // namespace

Connection::Connection(QStringList command) : command_(std::move(command)), link_(new EngineLink)
{
    link_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, link_, &QObject::deleteLater);
    connect(link_, &EngineLink::started, this, [this](qint64 pid) { workerPid_ = pid; });
    connect(link_, &EngineLink::received, this, &Connection::dispatch);
    connect(link_, &EngineLink::stopped, this, &Connection::noteExit);
    thread_.start();
}

Connection::~Connection()
{
    for (const auto& [id, request] : requests_) {
        request->connection_ = nullptr;
    }
    QMetaObject::invokeMethod(link_, &EngineLink::close, Qt::BlockingQueuedConnection);
    thread_.quit();
    thread_.wait();
}

void Connection::open()
{
    if (!std::exchange(started_, true)) {
        age_.start();
        QMetaObject::invokeMethod(link_, &EngineLink::start, Qt::QueuedConnection, command_);
        emit opening();
    }
}

Request* Connection::send(Message message, QObject* owner)
{
    message.header.set("id", ++lastId_);
    Request* request = requests_[lastId_] = new Request(this, std::move(message), owner);
    if (greeted_) {
        submit(*request);
    } else {
        await(*request);
    }
    return request;
}

bool Connection::answering() const
{
    return std::ranges::any_of(requests_,
                               [](const auto& entry) { return !entry.second->detached(); });
}

void Connection::await(Request& /*request*/)
{
    open();
}

void Connection::submit(Request& request)
{
    transmit(request, request.header());
}

void Connection::recover(const EngineExit& exit, bool hadGreeted)
{
    earlyDeaths_ = age() > youngMilliseconds ? 0 : earlyDeaths_ + 1;
    const bool restart = hadGreeted && earlyDeaths_ < mostEarlyDeaths;
    if (restart) {
        open();
    }
    forEachRequest([&](Request& request) {
        if (!restart || !request.following()) {
            request.fail({exit.reason});
        }
    });
    emit died(restart ? exit.reason + " A new one has been started." : exit.reason);
}

void Connection::setCommand(QStringList command)
{
    command_ = std::move(command);
    if (started_) {
        greeted_ = false;
        replacing_ = true;
        abort("The connection was replaced.");
    }
}

void Connection::transmit(Request& request, const Value& header)
{
    if (!request.active() || request.doomed_) {
        return;
    }
    write({header, std::exchange(request.message_.frame, {})});
    request.sent_ = true;
    if (request.detached()) { // a later worker must not start it again
        request.message_.header = Value::Table{
            {"id", request.id()}, {"op", "attach"}, {"result", request.header()["result"]}};
    }
    if (request.cancelling_) {
        cancel(request);
    }
}

void Connection::abort(const QString& reason)
{
    QMetaObject::invokeMethod(link_, &EngineLink::abort, Qt::QueuedConnection, reason);
}

void Connection::forEachRequest(const std::function<void(Request&)>& action)
{
    std::vector<QPointer<Request>> open;
    std::ranges::transform(requests_, std::back_inserter(open),
                           [](const auto& entry) { return entry.second; });
    for (const QPointer<Request>& request : open) {
        if (!request.isNull() && request->active()) {
            action(*request);
        }
    }
}

void Connection::greet(const Value& hello)
{
    greeted_ = true;
    info_ = {qString(hello["version"].textOr("")), static_cast<int>(hello["threads"].numberOr(1)),
             qString(hello["gpu"].textOr("")), hello["home"].textOr("")};
    forEachRequest([this](Request& request) { submit(request); });
    emit ready();
}

void Connection::write(const Message& message)
{
    QMetaObject::invokeMethod(link_, &EngineLink::write, Qt::QueuedConnection,
                              QByteArray::fromStdString(encode(message)));
}

void Connection::cancel(Request& request)
{
    if (request.sent_) {
        write({Value::Table{{"id", ++lastId_}, {"op", "cancel"}, {"target", request.id()}}, {}});
    } else if (request.following()) {
        open();
    } else {
        request.endLater(Value::Table{{"type", "cancelled"}});
    }
}

void Connection::forget(const Request& request)
{
    requests_.erase(request.id());
}

void Connection::dispatch()
{
    for (const Message& message : link_->take()) {
        const auto id = static_cast<std::int64_t>(message.header["id"].numberOr(0));
        if (message.header["type"] == "hello") {
            greet(message.header);
        } else if (const auto entry = requests_.find(id); entry != requests_.end()) {
            entry->second->deliver(message);
        }
    }
}

void Connection::noteExit(const EngineExit& exit)
{
    started_ = false;
    workerPid_ = 0;
    const bool hadGreeted = std::exchange(greeted_, false);
    const bool replacing = std::exchange(replacing_, false);
    forEachRequest([&](Request& request) {
        if (std::exchange(request.sent_, false) && replacing && !request.following()) {
            request.failLater({exit.reason});
        }
    });
    if (replacing) {
        open();
    } else {
        recover(exit, hadGreeted);
    }
}

} // namespace trigon::app
