#pragma once

#include "app/export/csv_file.hpp"
#include "app/export/settings.hpp"

#include <QObject>
#include <QThreadPool>

#include <atomic>
#include <functional>

namespace trigon::app {

/// One export under way. What it writes appears whole or not at all, with its job file beside it,
/// and a failure leaves earlier files as they were. It emits `ended` once, never before control has
/// returned to the event loop, and then deletes itself.
class ExportTask : public QObject {
    Q_OBJECT
public:
    enum class Outcome : std::uint8_t { Saved, Stopped, Failed };

    /// Takes what the views show now, and encodes and writes it on another thread. `job` is the
    /// text of the job file. Throws `Error` if the views have nothing for the format.
    static ExportTask& still(const Views& views, const ExportSettings& settings, std::string job,
                             QObject& owner);
    /// Waits for what is being written.
    ~ExportTask() override;

    virtual void stop() { stopping_ = true; }

signals:
    void progressed(double share);
    void ended(trigon::app::ExportTask::Outcome outcome, const QString& message);

protected:
    ExportTask(std::string job, QObject& owner);

    /// `work` runs on the other thread, after all earlier work, and then `next` on this one. If
    /// `work` throws, the task ends.
    void later(std::function<void()> work, std::function<void()> next);
    void wait() { thread_.waitForDone(); }
    void end(Outcome outcome, const QString& message);
    /// Throws `Cancelled` after `stop`.
    void checkpoint() const;
    /// Writes `file` and its job file, on any thread.
    void save(const std::filesystem::path& file,
              const std::function<void(const ByteSink&)>& write) const;
    [[nodiscard]] const std::string& job() const { return job_; }
    [[nodiscard]] bool hasEnded() const { return ended_; }

private:
    std::string job_;
    std::atomic<bool> stopping_ = false;
    bool ended_ = false;
    QThreadPool thread_;
};

/// "figure.pdf.toml", which cannot be taken for the user's own "figure.toml".
std::filesystem::path jobFileOf(const std::filesystem::path& exported);

} // namespace trigon::app
