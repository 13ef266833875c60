#include "app/client/engine_client.hpp"

#include "app/client/engine_link.hpp"
#include "app/jobs/job_document.hpp"
#include "app/strings.hpp"

#include <QCoreApplication>

namespace trigon::app {
namespace {

/// After so many workers in a row have died young, the next starts only on demand.
constexpr int mostEarlyDeaths = 5;
constexpr int youngMilliseconds = 1000;

} // namespace

EngineClient::EngineClient(QStringList command, QObject* parent)
    : QObject(parent), command_(std::move(command)), link_(new EngineLink)
{
    link_->moveToThread(&thread_);
    connect(&thread_, &QThread::finished, link_, &QObject::deleteLater);
    connect(link_, &EngineLink::started, this, [this](qint64 pid) { workerPid_ = pid; });
    connect(link_, &EngineLink::received, this, &EngineClient::dispatch);
    connect(link_, &EngineLink::stopped, this, &EngineClient::recover);
    thread_.start();
    start();
}

EngineClient::~EngineClient()
{
    for (const auto& [id, request] : requests_) {
        request->client_ = nullptr;
    }
    QMetaObject::invokeMethod(link_, &EngineLink::close, Qt::BlockingQueuedConnection);
    thread_.quit();
    thread_.wait();
}

QStringList EngineClient::localCommand()
{
    return {QCoreApplication::applicationDirPath() + "/trigon-engine", "serve"};
}

bool EngineClient::answering() const
{
    return std::ranges::any_of(requests_,
                               [](const auto& entry) { return !entry.second->detached(); });
}

void EngineClient::setDevice(const std::string& device)
{
    if (std::exchange(device_, device) != device) {
        emit deviceChanged();
    }
}

Request* EngineClient::preview(const Job& job, QObject* owner, const std::string& channel)
{
    return send(jobRequest("preview", job), owner, channel);
}

Request* EngineClient::estimate(const Job& job, QObject* owner, const std::string& channel)
{
    return send(jobRequest("estimate", job), owner, channel);
}

Request* EngineClient::ask(const Job& job, const std::string& question, const Value& arguments,
                           QObject* owner, const std::string& channel)
{
    Value header = jobRequest("ask", job);
    header.set("question", question);
    header.set("arguments", arguments.isNull() ? Value(Value::Table{}) : arguments);
    return send(std::move(header), owner, channel);
}

Request* EngineClient::inspect(const std::filesystem::path& file, QObject* owner)
{
    return send(Value::Table{{"op", "inspect"}, {"path", file.string()}}, owner);
}

Request* EngineClient::run(const Job& job, const std::filesystem::path& result, QObject* owner)
{
    Value header = jobRequest("run", job);
    header.set("result", result.string());
    return send(std::move(header), owner);
}

Request* EngineClient::attach(const std::filesystem::path& result, QObject* owner)
{
    return send(Value::Table{{"op", "attach"}, {"result", result.string()}}, owner);
}

Request* EngineClient::read(const std::filesystem::path& result,
                            const std::vector<std::string>& names, QObject* owner,
                            const std::string& channel)
{
    Value header = Value::Table{{"op", "read"}, {"result", result.string()}};
    if (!names.empty()) {
        header.set("names", Value::List(names.begin(), names.end()));
    }
    return send(std::move(header), owner, channel);
}

Request* EngineClient::send(Value header, QObject* owner, const std::string& channel)
{
    if (!channel.empty()) {
        header.set("channel", channel);
        const auto older = std::ranges::find_if(requests_, [&](const auto& entry) {
            return entry.second->header_["channel"] == channel;
        });
        if (older != requests_.end()) {
            older->second->finish("cancelled", {});
        }
    }
    if (!started_) {
        start();
    }
    header.set("id", ++lastId_);
    write(header);
    return requests_[lastId_] = new Request(*this, std::move(header), owner);
}

Value EngineClient::jobRequest(const char* op, const Job& job) const
{
    return Value::Table{{"op", op},
                        {"job", contentOf(job)},
                        {"directory", job.directory.string()},
                        {"device", device_}};
}

void EngineClient::start()
{
    started_ = true;
    age_.start();
    QMetaObject::invokeMethod(link_, &EngineLink::start, Qt::QueuedConnection, command_);
}

void EngineClient::greet(const Value& hello)
{
    greeted_ = true;
    info_ = {qString(hello["version"].textOr("")), static_cast<int>(hello["threads"].numberOr(1)),
             qString(hello["gpu"].textOr(""))};
    emit ready();
}

void EngineClient::write(const Value& header)
{
    QMetaObject::invokeMethod(link_, &EngineLink::write, Qt::QueuedConnection,
                              QByteArray::fromStdString(encode({header, {}})));
}

void EngineClient::sendCancel(const Request& request)
{
    write(Value::Table{{"id", ++lastId_}, {"op", "cancel"}, {"target", request.id()}});
}

void EngineClient::forget(const Request& request)
{
    requests_.erase(request.id());
}

void EngineClient::deliver(std::int64_t id, const Message& reply)
{
    if (const auto entry = requests_.find(id); entry != requests_.end()) {
        entry->second->deliver(reply);
    }
}

void EngineClient::dispatch()
{
    for (const Message& message : link_->take()) {
        if (message.header["type"] == "hello") {
            greet(message.header);
        } else {
            deliver(static_cast<std::int64_t>(message.header["id"].numberOr(0)), message);
        }
    }
}

void EngineClient::recover(const QString& reason)
{
    earlyDeaths_ = age_.hasExpired(youngMilliseconds) ? 0 : earlyDeaths_ + 1;
    const bool restart = std::exchange(greeted_, false) && earlyDeaths_ < mostEarlyDeaths;
    started_ = false;
    workerPid_ = 0;
    if (restart) {
        start();
    }
    std::vector<std::int64_t> lost;
    for (const auto& [id, request] : requests_) {
        if (!restart || !request->detached()) {
            lost.push_back(id);
            continue;
        }
        write(Value::Table{{"id", id}, {"op", "attach"}, {"result", request->header_["result"]}});
        if (request->cancelling_) {
            sendCancel(*request);
        }
    }
    const Message failure{Value::Table{{"type", "failed"}, {"message", reason.toStdString()}}, {}};
    for (const std::int64_t id : lost) {
        deliver(id, failure);
    }
    emit died(restart ? reason + " A new one has been started." : reason);
}

} // namespace trigon::app
