#pragma once

#include "views/region.hpp"
#include "views/scene.hpp"

namespace trigon::views {

/// Draws a region in a scene, and lets the user drag it. The middle handle moves it across the
/// screen, and the others move a face of a box or the rim of a ball. Ctrl and a drag draw it anew
/// from its centre. Ctrl with the arrow and Page keys moves it, and with + and − resizes it.
/// Any other drag still turns the scene.
class RegionHandles : public QWidget {
    Q_OBJECT
public:
    /// It becomes an overlay of `scene`.
    explicit RegionHandles(Scene& scene);

    void setRegion(const std::optional<Region>& region);
    [[nodiscard]] const std::optional<Region>& region() const { return region_; }
    /// One of moderate size in the middle of the scene.
    [[nodiscard]] Region suggestedRegion(bool ball) const;
    /// Where the handles are in the scene's widget, the middle one first.
    [[nodiscard]] std::vector<QPointF> handles() const;

    bool eventFilter(QObject* watched, QEvent* event) override;

signals:
    /// By the user, throughout a drag.
    void regionMoved();

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    /// A drag under way.
    struct Grip {
        int handle = 0; ///< `anew`, or an index into `handles`
        QPointF start;
        Region before;
    };
    static constexpr int anew = -1;

    [[nodiscard]] bool shown() const { return region_ && scene_.axes(); }
    [[nodiscard]] Box world() const { return scene_.axes() ? scene_.axes()->box : Box(); }
    [[nodiscard]] bool flat() const { return world().isFlat(); }
    [[nodiscard]] std::vector<Vec3d> handlePoints(const Region& region) const;
    [[nodiscard]] std::optional<int> handleAt(QPointF position) const;
    /// The region about `centre`, kept within reach and rounded to few digits.
    [[nodiscard]] Region placed(Vec3d centre, Vec3d half, bool ball) const;
    [[nodiscard]] Region dragged(QPointF to) const;
    bool takeMouse(const QMouseEvent& event);
    bool takeKey(const QKeyEvent& event);
    void moveTo(const Region& region);
    void drawOutline();
    [[nodiscard]] QString sizeText() const;

    Scene& scene_;
    std::optional<Region> region_;
    std::optional<Grip> grip_;
};

} // namespace trigon::views
