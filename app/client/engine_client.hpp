#pragma once

#include "app/client/connection.hpp"
#include "core/job.hpp"

#include <QPointer>

namespace trigon::app {

class HostConnection;

/// Where jobs are computed.
struct Place {
    QString host;  ///< a saved host's name; empty for this machine
    int ranks = 1; ///< of runs on this machine

    bool operator==(const Place&) const = default;
};

/// The window's end of `trigon-engine serve`: a worker on this machine, and one on each ssh host in
/// use. A job goes to the chosen place, and a request about a file to the machine that has it (see
/// `remotePath`).
///
/// Each request takes an `owner`, its Qt parent. Requests on one non-empty `channel` replace each
/// other: the older one emits `cancelled` at once and nothing more.
class EngineClient : public QObject {
    Q_OBJECT
public:
    /// `command` starts this machine's worker.
    explicit EngineClient(QStringList command = localCommand(), QObject* parent = nullptr);
    ~EngineClient() override;

    /// `trigon-engine serve`, from the folder of this program.
    static QStringList localCommand();

    /// The kinds of job whose input files can be sent to a host.
    void setJobKinds(std::vector<const JobKind*> kinds) { kinds_ = std::move(kinds); }
    [[nodiscard]] const std::vector<const JobKind*>& jobKinds() const { return kinds_; }

    /// For all later jobs. It connects, or tries again, at once.
    void setPlace(const Place& place);
    [[nodiscard]] const Place& place() const { return place_; }
    /// The worker of the chosen place.
    [[nodiscard]] const Connection& connection() const { return *current_; }
    [[nodiscard]] const std::optional<EngineInfo>& info() const { return current_->info(); }
    [[nodiscard]] qint64 workerPid() const { return current_->workerPid(); }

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
    /// A worker is gone; `reason` is a sentence for the user.
    void died(const QString& reason);
    /// A host's worker is back; `reason` is that with which it last died.
    void recovered(const QString& reason);
    /// Of the device or the place.
    void deviceChanged();

private:
    [[nodiscard]] Value jobRequest(const char* op, const Job& job) const;
    [[nodiscard]] QString hostFor(const Value& header) const;
    /// Null if no such host is saved.
    Connection* connectionTo(const QString& host);

    Connection local_;
    std::map<QString, std::unique_ptr<HostConnection>> hosts_;
    std::map<QString, QString> troubles_; ///< by host
    Connection* current_ = &local_;
    std::vector<const JobKind*> kinds_;
    Place place_;
    std::string device_ = "auto";
    std::map<std::string, QPointer<Request>> channels_;
};

} // namespace trigon::app
