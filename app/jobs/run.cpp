#include "app/jobs/run.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"

namespace trigon::app {
namespace {

constexpr qsizetype mostLogLines = 2000;

QString summarise(const Value& attributes)
{
    QString text = "Done";
    if (const Value& seconds = attributes["compute_seconds"]; seconds.isNumber()) {
        text += " in " + qString(formatDuration(seconds.number()));
    }
    if (const Value& device = attributes["hardware"]; device.isText()) {
        text += " on " + qString(device.text());
    }
    return text;
}

} // namespace

QString describe(const Status& status)
{
    if (!status.secondsLeft) {
        return status.phase;
    }
    return QString("%1, %2 left")
        .arg(status.phase, qString(formatDuration(std::max(1.0, *status.secondsLeft))));
}

Run::Run(Identity identity, QObject* parent) : QObject(parent), identity_(std::move(identity)) {}

void Run::track(Request& request)
{
    request_ = &request;
    connect(&request, &Request::statusChanged, this, [this](const Status& status) {
        status_ = status;
        emit changed();
    });
    connect(&request, &Request::logged, this, &Run::note);
    connect(&request, &Request::warned, this, [this](const QString& text) {
        note("Warning: " + text);
        emit warned(text);
    });
    connect(&request, &Request::frameArrived, this, [this](const Frame& frame) {
        frame_ = frame;
        emit frameArrived(frame);
    });
    connect(&request, &Request::done, this, &Run::finish);
    connect(&request, &Request::cancelled, this, [this] { end(State::Cancelled); });
    connect(&request, &Request::failed, this, [this](const Failure& failure) {
        failure_ = failure;
        end(State::Failed);
    });
}

void Run::finish(const Frame& result)
{
    frame_ = result;
    summary_ = summarise(result.attributes);
    if (const Value& transcript = result.attributes["log"]; transcript.isText()) {
        log_ = qString(transcript.text()).split('\n', Qt::SkipEmptyParts);
    }
    status_.progress = 1;
    state_ = State::Done;
    emit frameArrived(result);
    end(State::Done);
}

void Run::cancel()
{
    if (running() && !request_.isNull()) {
        cancelling_ = true;
        request_->cancel();
        emit changed();
    }
}

QString Run::describe() const
{
    switch (state_) {
    case State::Running:
        return cancelling_ ? "Cancelling" : app::describe(status_);
    case State::Done:
        return summary_;
    case State::Cancelled:
        return "Cancelled";
    case State::Failed:
        break;
    }
    return (failure_.refused ? "Refused: " : "Failed: ") + failure_.message;
}

void Run::dropResult()
{
    if (state_ == State::Done) {
        frame_.reset();
    }
}

void Run::note(const QString& line)
{
    log_.append(line);
    if (log_.size() > mostLogLines) {
        log_.removeFirst();
    }
    emit changed();
}

void Run::end(State state)
{
    state_ = state;
    note(describe());
    emit ended();
}

} // namespace trigon::app
