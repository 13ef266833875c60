#include "app/client/engine_client.hpp"

#include "app/client/host_connection.hpp"
#include "app/jobs/job_document.hpp"
#include "app/strings.hpp"

#include <QCoreApplication>
#include <QFileInfo>

namespace trigon::app {

EngineClient::EngineClient(QStringList command, QObject* parent)
    : QObject(parent), local_(std::move(command))
{
    connect(&local_, &Connection::ready, this, &EngineClient::ready);
    connect(&local_, &Connection::died, this, &EngineClient::died);
    local_.open();
}

EngineClient::~EngineClient() = default;

QStringList EngineClient::localCommand()
{
    return {QCoreApplication::applicationDirPath() + "/trigon-engine", "serve"};
}

void EngineClient::setPlace(const Place& place)
{
    if (Connection* connection = connectionTo(place.host)) {
        current_ = connection;
        place_ = place;
        current_->open();
        emit deviceChanged();
    }
}

bool EngineClient::answering() const
{
    return local_.answering() ||
           std::ranges::any_of(hosts_, [](const auto& host) { return host.second->answering(); });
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
    const bool absent = !isRemote(file) && !QFileInfo(file).exists();
    const std::filesystem::path path = absent ? remotePath(place_.host, file) : file;
    return send(Value::Table{{"op", "inspect"}, {"path", path.string()}}, owner);
}

Request* EngineClient::run(const Job& job, const std::filesystem::path& result, QObject* owner)
{
    Value header = jobRequest("run", job);
    header.set("result", result.string());
    if (!isRemote(result)) {
        header.set("ranks", place_.ranks);
    }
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
        if (const QPointer<Request> older = channels_[channel]) {
            older->cancel();
            older->finish("cancelled", {});
        }
    }
    const QString host = hostFor(header);
    if (host != place_.host && header["device"] == "cuda") { // that was chosen for another machine
        header.set("device", "auto");
    }
    Connection* connection = connectionTo(host);
    Request* request = connection != nullptr ? connection->send({std::move(header), {}}, owner)
                                             : new Request(nullptr, {}, owner);
    if (connection == nullptr) {
        request->failLater(
            {QString("No host is saved as \"%1\". Add it under On > Hosts.").arg(host)});
    }
    if (!channel.empty()) {
        channels_[channel] = request;
    }
    return request;
}

Value EngineClient::jobRequest(const char* op, const Job& job) const
{
    return Value::Table{{"op", op},
                        {"job", contentOf(job)},
                        {"directory", job.directory.string()},
                        {"device", device_}};
}

QString EngineClient::hostFor(const Value& header) const
{
    const Value& file = header["result"].isText() ? header["result"] : header["path"];
    return file.isText() ? hostOf(file.text()) : place_.host;
}

Connection* EngineClient::connectionTo(const QString& host)
{
    if (host.isEmpty()) {
        return &local_;
    }
    const std::optional<Host> settings = savedHost(host);
    if (!settings) {
        return nullptr;
    }
    std::unique_ptr<HostConnection>& connection = hosts_[host];
    if (!connection) {
        connection = std::make_unique<HostConnection>(*settings, kinds_);
        connect(connection.get(), &Connection::died, this, [this, host](const QString& reason) {
            troubles_[host] = reason;
            emit died(reason);
        });
        connect(connection.get(), &Connection::ready, this, [this, host] {
            emit ready();
            if (const auto trouble = troubles_.extract(host)) {
                emit recovered(trouble.mapped());
            }
        });
    }
    connection->setHost(*settings);
    return connection.get();
}

} // namespace trigon::app
