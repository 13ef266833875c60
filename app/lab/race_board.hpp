#pragma once

#include "app/client/engine_client.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/panel.hpp"

#include <QPointer>

class QComboBox;
class QLabel;
class QPushButton;

namespace trigon::app::lab {

/// The strategies' speed against the number of bins for each kind of data, and over the launch
/// shapes for one of those points. While it is on show with nothing else to draw, it races them on
/// the engine's GPU, or draws the recording if there is none.
class RaceBoard : public QWidget {
public:
    explicit RaceBoard(EngineClient& engine);

    /// A frame or the result of a `race` job.
    void load(const Frame& race);
    /// Whether it may start a race by itself. Another race on the GPU would spoil the times.
    void setAutomatic(bool automatic) { automatic_ = automatic; }
    /// Shows the launch shapes of a strategy, by the names that a job gives.
    void pick(const QString& data, const QString& strategy);

protected:
    void showEvent(QShowEvent* event) override;
    void hideEvent(QHideEvent* event) override;

private:
    enum class Origin : std::uint8_t { None, Recording, Racing, Measured };

    QWidget* makeShapesPanel();
    [[nodiscard]] bool canRace() const;
    void fill();
    void start();
    void take(const Frame& race, Origin origin);
    void drawRates();
    void drawShapes();

    EngineClient& engine_;
    QPointer<Request> request_;
    Frame race_;
    Origin origin_ = Origin::None;
    bool automatic_ = true;
    QLabel* badge_;
    QLabel* caption_;
    QPushButton* again_;
    std::vector<views::Chart*> charts_; ///< one for each item of `data_`
    views::HeatMap* shapes_ = new views::HeatMap;
    QComboBox* data_;
    QComboBox* strategy_;
    QComboBox* bins_;
};

} // namespace trigon::app::lab
