#pragma once

#include "app/client/engine_client.hpp"
#include "app/lab/launch_shapes.hpp"
#include "views/chart.hpp"

#include <QPointer>

class QLabel;
class QPushButton;

namespace trigon::app::lab {

/// The strategies' speed against the number of bins for each kind of data, and over the launch
/// shapes for one of those points. While it is on show with nothing else to draw, it races them on
/// the engine's GPU, or draws the recording if there is none.
class RaceBoard : public QWidget {
    Q_OBJECT
public:
    explicit RaceBoard(EngineClient& engine);

    /// A frame or the result of a `race` job.
    void load(const Frame& race, const Job& job);
    /// Of the race on show.
    [[nodiscard]] const Job& job() const { return job_; }
    /// Whether it may start a race by itself. Another race on the GPU would spoil the times.
    void setAutomatic(bool automatic) { automatic_ = automatic; }
    [[nodiscard]] LaunchShapes& shapes() const { return *shapes_; }

signals:
    void drawn();

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Origin : std::uint8_t { None, Recording, Racing, Measured };

    [[nodiscard]] bool canRace() const;
    void fill();
    void start();
    void take(const Frame& race, Origin origin);
    void drawRates(const Frame& race);

    EngineClient& engine_;
    Job job_;
    QPointer<Request> request_;
    Origin origin_ = Origin::None;
    bool automatic_ = true;
    QLabel* badge_;
    QLabel* caption_;
    QPushButton* again_;
    std::vector<views::Chart*> charts_; ///< one for each kind of data
    LaunchShapes* shapes_ = new LaunchShapes;
};

} // namespace trigon::app::lab
