#pragma once

#include "app/client/engine_client.hpp"
#include "app/jobs/job_document.hpp"
#include "app/jobs/run.hpp"

namespace trigon::app {

/// The runs of one window, oldest first. Those that are still going are noted in the user's
/// settings, so that the next window can attach to them.
class RunList : public QObject {
    Q_OBJECT
public:
    explicit RunList(EngineClient& engine) : engine_(engine) {}

    [[nodiscard]] EngineClient& engine() const { return engine_; }
    [[nodiscard]] const std::vector<Run*>& runs() const { return runs_; }
    [[nodiscard]] int runningCount() const;
    /// The latest, since a resumed run has the result of the one that it continues. Null if none.
    [[nodiscard]] Run* runOf(const std::filesystem::path& result) const;

    /// The latest other run of the same kind that has a result or may get one. Null if none.
    [[nodiscard]] Run* rivalOf(const Run& run) const;

    /// A name that no earlier result has: beside the job's file, or else in the results folder;
    /// on a host, in its folder.
    [[nodiscard]] std::filesystem::path freshResult(const JobDocument& document) const;

    Run& start(const Job& job, const QString& title, const std::filesystem::path& result);
    /// Lists a result that has been read.
    Run& addResult(const Job& job, const std::filesystem::path& result, const Frame& content);
    /// Follows a run that was started elsewhere; `content` is that of its job file. Throws `Error`
    /// if the window does not know the job.
    Run& attach(const Value& content, const std::filesystem::path& directory, const QString& title,
                const std::filesystem::path& result);
    /// Attaches to the runs that an earlier window left going.
    void reattach();

signals:
    void added(trigon::app::Run* run);
    void ended(trigon::app::Run* run);

private:
    Run& add(const Job& job, const QString& title, const std::filesystem::path& result);

    EngineClient& engine_;
    std::vector<Run*> runs_;
};

} // namespace trigon::app
