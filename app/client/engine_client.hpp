#pragma once

#include "app/client/request.hpp"
#include "core/job.hpp"

#include <QElapsedTimer>
#include <QStringList>
#include <QThread>

#include <filesystem>
#include <map>

namespace trigon::app {

class EngineLink;

/// What the engine's greeting says about its machine.
struct EngineInfo {
    QString version;
    int threads = 0;
    QString gpu; ///< empty if there is none
};

/// The window's end of `trigon-engine serve`. Nothing here blocks: another thread owns the process
/// and decodes its messages. If the worker dies, its requests fail with the reason, a new worker
/// starts, and requests that follow detached runs attach to them again.
///
/// Each request takes an `owner`, its Qt parent. Requests on one non-empty `channel` replace each
/// other: the older one emits `cancelled` at once and nothing more.
class EngineClient : public QObject {
    Q_OBJECT
public:
    /// `command` is a program and its arguments; an ssh command line serves as well.
    explicit EngineClient(QStringList command = localCommand(), QObject* parent = nullptr);
    ~EngineClient() override;

    /// `trigon-engine serve`, from the folder of this program.
    static QStringList localCommand();

    /// Nothing until the first worker has greeted.
    [[nodiscard]] const std::optional<EngineInfo>& info() const { return info_; }
    /// 0 while there is no worker.
    [[nodiscard]] qint64 workerPid() const { return workerPid_; }

    /// Whether any request is open, apart from those that follow detached runs.
    [[nodiscard]] bool answering() const;

    /// "auto", "cpu" or "cuda", for all later jobs.
    void setDevice(const std::string& device);
    [[nodiscard]] const std::string& device() const { return device_; }

    Request* preview(const Job& job, QObject* owner, const std::string& channel = {});
    Request* estimate(const Job& job, QObject* owner, const std::string& channel = {});
    Request* ask(const Job& job, const std::string& question, const Value& arguments,
                 QObject* owner, const std::string& channel = {});
    Request* inspect(const std::filesystem::path& file, QObject* owner);
    Request* run(const Job& job, const std::filesystem::path& result, QObject* owner);
    Request* attach(const std::filesystem::path& result, QObject* owner);
    /// Without `names`: every dataset of moderate size.
    Request* read(const std::filesystem::path& result, const std::vector<std::string>& names,
                  QObject* owner, const std::string& channel = {});
    /// Any request; the client adds its `id`.
    Request* send(Value header, QObject* owner, const std::string& channel = {});

signals:
    /// A worker has greeted.
    void ready();
    /// The worker is gone; `reason` is a sentence for the user.
    void died(const QString& reason);
    void deviceChanged();

private:
    friend class Request;

    [[nodiscard]] Value jobRequest(const char* op, const Job& job) const;
    void start();
    void greet(const Value& hello);
    void write(const Value& header);
    void sendCancel(const Request& request);
    void forget(const Request& request);
    void deliver(std::int64_t id, const Message& reply);
    void dispatch();
    void recover(const QString& reason);

    QStringList command_;
    QThread thread_;
    EngineLink* link_; ///< lives in `thread_`
    bool started_ = false;
    bool greeted_ = false;
    int earlyDeaths_ = 0; ///< workers in a row that died young
    QElapsedTimer age_;
    qint64 workerPid_ = 0;
    std::optional<EngineInfo> info_;
    std::string device_ = "auto";
    std::int64_t lastId_ = 0;
    std::map<std::int64_t, Request*> requests_;
};

} // namespace trigon::app
