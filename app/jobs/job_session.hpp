#pragma once

#include "app/jobs/reading_watch.hpp"
#include "app/jobs/run_list.hpp"
#include "core/solver.hpp"

#include <QElapsedTimer>
#include <QTimer>

namespace trigon::app {

/// Keeps one picture in step with one document. It has the cost estimated after each edit, previews
/// the job if that is cheap, and passes on the frames of the preview or of the run that it follows.
/// It has no widgets.
class JobSession : public QObject {
    Q_OBJECT
public:
    JobSession(JobDocument& document, EngineClient& engine, RunList& runs, QObject* parent);

    /// Until this call, edits start nothing.
    void activate();
    void setLiveLimit(double seconds) { liveLimit_ = seconds; }

    /// The document's job must be valid.
    void preview();
    Run& run();
    void follow(Run& run);
    /// Also stops the reading.
    void stop();
    /// Adds a request beside the picture's own, such as a question, that may have to read a file.
    void watchReading(Request& request) { reading_.watch(request); }
    /// Cancels those requests, and the estimate.
    void stopReading();
    /// Puts a refusal of `job` in the form, if the document still holds that job.
    void reportRefusal(const Job& job, const Failure& failure);

    [[nodiscard]] const std::optional<Job>& shownJob() const { return shownJob_; }
    /// Empty for a preview.
    [[nodiscard]] const std::filesystem::path& shownResult() const { return shownResult_; }
    [[nodiscard]] bool partial() const { return partial_; }
    /// Whether the document has moved on from the picture.
    [[nodiscard]] bool stale() const;
    [[nodiscard]] bool busy() const;
    [[nodiscard]] const Status& status() const { return status_; }
    /// How far one of those requests has come; nothing unless it has been reading for a while.
    [[nodiscard]] std::optional<Status> reading() const { return reading_.status(); }
    /// Why the latest preview failed, and what it or the run warned of; empty if all is well.
    [[nodiscard]] const QString& failure() const { return failure_; }
    [[nodiscard]] const QStringList& warnings() const { return warnings_; }
    [[nodiscard]] const std::optional<Estimate>& estimate() const { return estimate_; }
    [[nodiscard]] bool estimating() const;

signals:
    /// Of anything above.
    void changed();
    void frameReady(const trigon::Frame& frame, const trigon::Job& job);
    /// The document holds another valid job. During a drag it comes a few times a second.
    void jobSettled(const trigon::Job& job);

private:
    void edited();
    void requestEstimate();
    void previewIfCheap();
    void begin(const Job& job);
    void watch(Request& request, const std::filesystem::path& result);
    void show(const Frame& frame, const std::filesystem::path& result);
    void warn(const QString& text);
    void fail(const Failure& failure);

    JobDocument& document_;
    EngineClient& engine_;
    RunList& runs_;
    bool active_ = false;
    double liveLimit_ = 2;

    std::optional<Job> target_; ///< the job last set going
    QPointer<Request> request_; ///< its preview, or the reading of its result
    QPointer<Run> run_;
    QElapsedTimer age_;  ///< of `request_`
    bool drawn_ = false; ///< whether the target has delivered a frame
    Status status_;
    QString failure_;
    QStringList warnings_;

    std::optional<Job> shownJob_;
    std::filesystem::path shownResult_;
    bool partial_ = false;

    ReadingWatch reading_;
    QPointer<Request> estimateRequest_;
    std::optional<Estimate> estimate_;
    bool estimateCrowded_ = false; ///< its trial shared the machine with a run
    bool wasCheap_ = false;        ///< by the latest estimate, which may be of an earlier job
    QTimer settleTimer_;
    QTimer estimateTimer_;
    QTimer previewTimer_;
};

} // namespace trigon::app
