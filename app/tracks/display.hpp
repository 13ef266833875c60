#pragma once

#include "app/tracks/drawing.hpp"
#include "views/table.hpp"

#include <QObject>
#include <QPointF>

namespace trigon::app::tracks {

/// What the views of the workspace share: the event, the stage, and the picked hit.
class Display : public QObject {
    Q_OBJECT
public:
    /// Where a view draws a point of the detector.
    using Projector = std::function<QPointF(Vec3d)>;

    explicit Display(QObject* parent) : QObject(parent) {}

    [[nodiscard]] const SeededEvent& seeded() const { return *event_; }
    [[nodiscard]] Stage stage() const { return stage_; }
    [[nodiscard]] std::optional<int> picked() const { return picked_; }
    [[nodiscard]] const std::vector<Finding>& findings() const { return findings_; }
    [[nodiscard]] std::optional<int> chosenFinding() const { return chosen_; }
    [[nodiscard]] const Drawing& stageDrawing() const { return *stageDrawing_; }
    /// The same for another thread.
    [[nodiscard]] std::shared_ptr<const Drawing> sharedStageDrawing() const
    {
        return stageDrawing_;
    }
    [[nodiscard]] const Drawing& pickDrawing() const { return pickDrawing_; }

    /// The pick stays if the new event has a hit in the same place.
    void setEvent(SeededEvent event);
    void setStage(Stage stage);
    void setTheme(const views::Theme& theme);
    void pick(std::optional<int> hit);
    /// Picks the first hit of the next or the previous seed.
    void walkSeeds(int step);
    void chooseFinding(std::optional<int> finding);

    /// The hit under a pixel, if any. Those that the stage draws come first.
    [[nodiscard]] std::optional<int> hitAt(QPointF pixel, const Projector& project) const;
    [[nodiscard]] QString readoutAt(QPointF pixel, const Projector& project) const;
    /// The hits or chains of the stage.
    [[nodiscard]] views::Table table() const;

signals:
    void stageChanged();
    /// Also after `stageChanged`.
    void pickChanged();

private:
    void redrawStage();
    void redrawPick();

    std::shared_ptr<const SeededEvent> event_ = std::make_shared<SeededEvent>();
    Stage stage_ = Stage::Seeds;
    const views::Theme* theme_ = &views::lightTheme();
    std::optional<int> picked_;
    std::vector<Finding> findings_;
    std::optional<int> chosen_;
    std::vector<bool> prominent_;
    std::shared_ptr<const Drawing> stageDrawing_ = std::make_shared<Drawing>();
    Drawing pickDrawing_;
};

} // namespace trigon::app::tracks
