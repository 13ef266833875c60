#pragma once

#include "app/client/engine_client.hpp"
#include "core/timeline.hpp"

#include <QPointer>

#include <map>
#include <optional>
#include <vector>

namespace trigon::app::simulate {

/// ln a, of a frame that has a picture of a run.
std::optional<double> timeOf(const Frame& frame);

/// One run's frame at a chosen time. The past is fetched from the run's timeline, one frame at a
/// time; a preview has none, so a bounded number of its frames is kept here.
class Playback : public QObject {
    Q_OBJECT
public:
    Playback(EngineClient& engine, QObject* parent) : QObject(parent), engine_(engine) {}

    /// Starts again with another run. The result is empty for a preview.
    void open(std::filesystem::path result);
    /// The run's newest frame, or its result.
    void advance(const Frame& newest);
    /// Shows the frame nearest to ln a; without a time, always the newest.
    void seek(std::optional<double> time);

    [[nodiscard]] const std::filesystem::path& result() const { return result_; }
    [[nodiscard]] const Frame& shown() const { return shown_; }
    [[nodiscard]] const Frame& newest() const { return newest_; }

    /// The halos of `shown`, or else of the last output before it that has been on show.
    [[nodiscard]] Frame latestHalos() const;

signals:
    /// Of `shown`.
    void changed();

private:
    void keep(const Frame& frame);
    void refresh();
    void fetch(double time);
    void show(const Frame& frame);

    EngineClient& engine_;
    std::filesystem::path result_;
    Frame newest_;
    Frame shown_;
    std::optional<double> wanted_;
    QPointer<Request> fetching_;
    std::vector<TimelineMark> marks_; ///< of the frames that are known to exist, rising
    bool listed_ = false;             ///< whether the engine has told of the run's earlier frames
    std::vector<Frame> kept_;         ///< of a preview: one for each mark
    std::map<double, Frame> halos_;   ///< by time
};

} // namespace trigon::app::simulate
