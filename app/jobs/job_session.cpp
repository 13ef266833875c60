#include "app/jobs/job_session.hpp"

#include <cmath>

namespace trigon::app {
namespace {

using namespace std::chrono_literals;

constexpr auto settleDelay = 80ms;
constexpr auto estimateDelay = 150ms;
/// An estimate's trial would hold up the previews of a moving slider.
constexpr auto liveEstimateDelay = 700ms;
/// A preview has this long to show something before a newer one replaces it. Otherwise a steady
/// drag would cancel every preview and draw none.
constexpr qint64 previewGraceMilliseconds = 400;
constexpr auto previewRetryDelay = 10ms;

void withdraw(QPointer<Request>& request)
{
    if (!request.isNull()) {
        request->blockSignals(true);
        request->cancel();
        request->deleteLater();
        request.clear();
    }
}

Estimate estimateOf(const Value& header)
{
    return {header["fewest_seconds"].numberOr(0), header["most_seconds"].numberOr(0),
            header["memory_bytes"].numberOr(0), header["disk_bytes"].numberOr(0),
            header["advice"].textOr("")};
}

} // namespace

JobSession::JobSession(JobDocument& document, EngineClient& engine, RunList& runs, QObject* parent)
    : QObject(parent), document_(document), engine_(engine), runs_(runs)
{
    for (QTimer* timer : {&settleTimer_, &estimateTimer_, &previewTimer_}) {
        timer->setSingleShot(true);
    }
    connect(&settleTimer_, &QTimer::timeout, this, [this] {
        if (const std::optional<Job> job = document_.job()) {
            emit jobSettled(*job);
        }
    });
    connect(&estimateTimer_, &QTimer::timeout, this, &JobSession::requestEstimate);
    connect(&previewTimer_, &QTimer::timeout, this, &JobSession::previewIfCheap);
    connect(&reading_, &ReadingWatch::changed, this, &JobSession::changed);
    connect(&document, &JobDocument::changed, this, &JobSession::edited);
    connect(&runs, &RunList::ended, this, [this] {
        if (estimateCrowded_ && runs_.runningCount() == 0 &&
            (estimate_ || isActive(estimateRequest_))) {
            withdraw(estimateRequest_);
            requestEstimate();
        }
    });
    connect(&engine, &EngineClient::deviceChanged, this, [this] {
        document_.dismissProblem();
        edited();
    });
}

void JobSession::activate()
{
    if (!std::exchange(active_, true)) {
        edited();
    }
}

void JobSession::preview()
{
    begin(*document_.job());
    watch(*engine_.preview(*target_, this, document_.kinds().front()->name + "/preview"), {});
}

Run& JobSession::run()
{
    Run& run = runs_.start(*document_.job(), document_.title(), runs_.freshResult(document_));
    follow(run);
    return run;
}

void JobSession::follow(Run& run)
{
    begin(run.job());
    run_ = &run;
    status_ = run.status();
    connect(&run, &Run::changed, this, [this] {
        status_ = run_->status();
        emit changed();
    });
    connect(&run, &Run::frameArrived, this,
            [this](const Frame& frame) { show(frame, run_->result()); });
    connect(&run, &Run::warned, this, &JobSession::warn);
    connect(&run, &Run::ended, this, [this] {
        reportRefusal(run_->job(), run_->failure());
        previewTimer_.start(0);
    });
    if (run.frame()) {
        show(*run.frame(), run.result());
    } else if (run.state() == Run::State::Done) {
        status_ = {"Reading the result"};
        watch(*engine_.read(run.result(), {}, this), run.result());
    }
    emit changed();
}

void JobSession::stop()
{
    withdraw(request_);
    if (!run_.isNull()) {
        run_->cancel();
    }
    stopReading();
}

void JobSession::stopReading()
{
    estimateTimer_.stop();
    reading_.cancel();
}

void JobSession::reportRefusal(const Job& job, const Failure& failure)
{
    if (failure.refused && document_.job() && sameJob(job, *document_.job())) {
        document_.reportProblem({failure.key, failure.reason});
    }
}

bool JobSession::stale() const
{
    return shownJob_ && !(document_.job() && sameJob(*shownJob_, *document_.job()));
}

bool JobSession::busy() const
{
    return isActive(request_) || (!run_.isNull() && run_->running());
}

bool JobSession::estimating() const
{
    return estimateTimer_.isActive() || isActive(estimateRequest_);
}

void JobSession::edited()
{
    withdraw(estimateRequest_);
    estimateTimer_.stop();
    estimate_.reset();
    failure_.clear();
    if (active_ && document_.job()) {
        const bool live = std::isinf(liveLimit_) || (wasCheap_ && document_.dragging());
        // The worker does one thing at a time, so a stale preview would hold up the estimate.
        if (!live && isActive(request_) && run_.isNull() && !sameJob(*target_, *document_.job())) {
            withdraw(request_);
            target_.reset();
        }
        estimateTimer_.start(live ? liveEstimateDelay : estimateDelay);
        if (!settleTimer_.isActive()) {
            settleTimer_.start(settleDelay);
        }
        if (live) {
            previewTimer_.start(0);
        }
    }
    emit changed();
}

void JobSession::requestEstimate()
{
    const Job job = *document_.job();
    estimateCrowded_ = runs_.runningCount() > 0;
    estimateRequest_ = engine_.estimate(job, this, document_.kinds().front()->name + "/estimate");
    reading_.watch(*estimateRequest_);
    connect(estimateRequest_, &Request::done, this, [this](const Frame&, const Value& header) {
        estimate_ = estimateOf(header);
        estimateCrowded_ = estimateCrowded_ || runs_.runningCount() > 0;
        wasCheap_ = liveLimit_ > 0 && estimate_->mostSeconds <= liveLimit_;
        previewIfCheap();
    });
    connect(estimateRequest_, &Request::failed, this,
            [this, job](const Failure& failure) { reportRefusal(job, failure); });
    connect(estimateRequest_, &Request::ended, this, &JobSession::changed);
}

void JobSession::previewIfCheap()
{
    const std::optional<Job>& job = document_.job();
    const bool running = !run_.isNull() && run_->running();
    const bool cheap =
        std::isinf(liveLimit_) || (wasCheap_ && !running && (estimate_ || document_.dragging()));
    if (!cheap || !job || (target_ && sameJob(*job, *target_))) {
        return;
    }
    if (isActive(request_) && !drawn_ && !age_.hasExpired(previewGraceMilliseconds)) {
        previewTimer_.start(previewRetryDelay);
    } else {
        preview();
    }
}

void JobSession::begin(const Job& job)
{
    withdraw(request_);
    if (!run_.isNull()) {
        run_->disconnect(this);
        run_.clear();
    }
    target_ = job;
    drawn_ = false;
    status_ = {"Starting"};
    failure_.clear();
    warnings_.clear();
    document_.dismissProblem();
}

void JobSession::watch(Request& request, const std::filesystem::path& result)
{
    request_ = &request;
    age_.start();
    const auto draw = [this, result](const Frame& frame) { show(frame, result); };
    connect(&request, &Request::frameArrived, this, draw);
    connect(&request, &Request::done, this, draw);
    connect(&request, &Request::statusChanged, this, [this](const Status& status) {
        status_ = status;
        emit changed();
    });
    connect(&request, &Request::warned, this, &JobSession::warn);
    connect(&request, &Request::failed, this, &JobSession::fail);
    connect(&request, &Request::ended, this, &JobSession::changed);
    emit changed();
}

void JobSession::show(const Frame& frame, const std::filesystem::path& result)
{
    drawn_ = true;
    shownJob_ = target_;
    shownResult_ = result;
    partial_ = frame.attributes["partial"] == Value(true);
    emit frameReady(frame, Job(*shownJob_)); // a receiver may set another job going
    emit changed();
}

void JobSession::warn(const QString& text)
{
    if (!warnings_.contains(text)) {
        warnings_.append(text);
        emit changed();
    }
}

void JobSession::fail(const Failure& failure)
{
    const bool reading = !run_.isNull(); // a result, so the job is not at fault
    if (failure.refused && !reading) {
        reportRefusal(*target_, failure);
    } else {
        failure_ = failure.message;
    }
    emit changed();
}

} // namespace trigon::app
