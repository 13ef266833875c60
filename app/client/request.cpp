#include "app/client/request.hpp"

#include "app/client/engine_client.hpp"
#include "app/strings.hpp"

#include <QPointer>

namespace trigon::app {
namespace {

Status statusOf(const Value& header)
{
    Status status{qString(header["phase"].textOr("")), header["progress"].numberOr(0)};
    if (header["seconds_left"].isNumber()) {
        status.secondsLeft = header["seconds_left"].number();
    }
    status.pid = static_cast<qint64>(header["pid"].numberOr(0));
    return status;
}

Failure failureOf(const Value& header)
{
    const std::string message = header["message"].textOr("The engine gave no reason.");
    return {qString(message), header["refused"] == Value(true), header["key"].textOr(""),
            qString(header["reason"].textOr(message))};
}

} // namespace

Request::Request(EngineClient& client, Value header, QObject* parent)
    : QObject(parent), client_(&client), header_(std::move(header))
{
}

Request::~Request()
{
    if (!detached()) {
        cancel();
    }
    if (active()) {
        client_->forget(*this);
    }
}

void Request::cancel()
{
    if (active() && !std::exchange(cancelling_, true)) {
        client_->sendCancel(*this);
    }
}

bool Request::detached() const
{
    return header_["op"] == "run" || header_["op"] == "attach";
}

void Request::deliver(const Message& reply)
{
    const Value& header = reply.header;
    const std::string type = header["type"].textOr("");
    if (type == "status") {
        emit statusChanged(statusOf(header));
    } else if (type == "log") {
        emit logged(qString(header["text"].textOr("")));
    } else if (type == "warning") {
        emit warned(qString(header["text"].textOr("")));
    } else if (type == "frame") {
        if (!cancelling_) {
            emit frameArrived(reply.frame);
        }
    } else {
        finish(type, reply);
    }
}

void Request::finish(std::string_view type, const Message& reply)
{
    std::exchange(client_, nullptr)->forget(*this);
    deleteLater();
    const QPointer<Request> alive = this; // a receiver may delete it
    if (type == "done") {
        emit done(reply.frame, reply.header);
    } else if (type == "cancelled") {
        emit cancelled();
    } else {
        emit failed(failureOf(reply.header));
    }
    if (!alive.isNull()) {
        emit ended();
    }
}

} // namespace trigon::app
