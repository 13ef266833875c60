#pragma once

#include "app/client/request.hpp"
#include "core/job.hpp"

#include <QPointer>
#include <QStringList>

namespace trigon::app {

/// An entry of the job list: a detached run, or a result that was opened.
class Run : public QObject {
    Q_OBJECT
public:
    enum class State : std::uint8_t { Running, Done, Cancelled, Failed };

    struct Identity {
        int number = 0;
        QString title;
        Job job;
        std::filesystem::path result;
    };

    Run(Identity identity, QObject* parent);

    /// Takes its state from a `run` or `attach` request.
    void track(Request& request);
    void finish(const Frame& result);
    void cancel();
    /// Adds a line to the log.
    void note(const QString& line);

    [[nodiscard]] int number() const { return identity_.number; }
    [[nodiscard]] const QString& title() const { return identity_.title; }
    /// "#2 survey"
    [[nodiscard]] QString name() const { return QString("#%1 %2").arg(number()).arg(title()); }
    [[nodiscard]] const Job& job() const { return identity_.job; }
    [[nodiscard]] const std::filesystem::path& result() const { return identity_.result; }

    [[nodiscard]] State state() const { return state_; }
    [[nodiscard]] bool running() const { return state_ == State::Running; }
    /// Whether it has made its result, or still may.
    [[nodiscard]] bool fruitful() const { return running() || state_ == State::Done; }
    [[nodiscard]] const Status& status() const { return status_; }
    [[nodiscard]] const Failure& failure() const { return failure_; }
    [[nodiscard]] const QStringList& log() const { return log_; }
    /// "Counting triangles, 15 s left", "Done in 3.2 s", or why it failed.
    [[nodiscard]] QString describe() const;

    /// The newest frame or the result. Nothing before the first, or after `dropResult`.
    [[nodiscard]] const std::optional<Frame>& frame() const { return frame_; }
    /// Frees the memory of a finished result, which can be read again from its file.
    void dropResult();

signals:
    /// Of state, status or log.
    void changed();
    /// Also for the result.
    void frameArrived(const trigon::Frame& frame);
    void warned(const QString& text);
    void ended();

private:
    void end(State state);

    Identity identity_;
    QPointer<Request> request_;
    State state_ = State::Running;
    Status status_{"Starting"};
    Failure failure_;
    QStringList log_;
    std::optional<Frame> frame_;
    bool cancelling_ = false;
    QString summary_; ///< of a finished result
};

/// "Counting triangles, 15 s left"
QString describe(const Status& status);

} // namespace trigon::app
