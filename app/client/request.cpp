#include "app/client/request.hpp"

#include "app/client/connection.hpp"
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

Value headerOf(const Failure& failure)
{
    return Value::Table{{"type", "failed"},
                        {"message", failure.message.toStdString()},
                        {"refused", failure.refused}};
}

} // namespace

Request::Request(Connection* connection, Message message, QObject* parent)
    : QObject(parent), connection_(connection), message_(std::move(message))
{
}

Request::~Request()
{
    if (sent_ && !detached()) {
        cancel();
    }
    if (connection_ != nullptr) {
        connection_->forget(*this);
    }
}

void Request::cancel()
{
    if (connection_ != nullptr && !std::exchange(cancelling_, true)) {
        connection_->cancel(*this);
    }
}

bool Request::detached() const
{
    return header()["op"] == "run" || following();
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
    if (std::exchange(ended_, true)) {
        return;
    }
    if (connection_ != nullptr) {
        std::exchange(connection_, nullptr)->forget(*this);
    }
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

void Request::fail(const Failure& failure)
{
    deliver({headerOf(failure), {}});
}

void Request::endLater(const Value& reply)
{
    doomed_ = true;
    QMetaObject::invokeMethod(this, [this, reply] { deliver({reply, {}}); }, Qt::QueuedConnection);
}

void Request::failLater(const Failure& failure)
{
    endLater(headerOf(failure));
}

void Request::announceLater(const QString& phase, double progress)
{
    const auto announce = [this, status = Status{phase, progress}] {
        if (active()) {
            emit statusChanged(status);
        }
    };
    QMetaObject::invokeMethod(this, announce, Qt::QueuedConnection);
}

} // namespace trigon::app
