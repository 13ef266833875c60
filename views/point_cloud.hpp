#pragma once

#include "core/array.hpp"
#include "views/scene.hpp"

namespace trigon::views {

class Sprites;

struct Points {
    Array positions; ///< [n, 3], of any type
    Array values;    ///< [n], which colour the points; if empty, their crowding does
    QString valueName;
    /// By default, the box round the points.
    std::optional<Box> box;
    QString unit;
    /// How many points there are in all, if these are a sample of them.
    std::size_t total = 0;
    QString noun = "points";
};

/// Glowing points, coloured by a value. Beyond the budget it draws a random subsample, the same
/// one for any set of that size, and says so; while the camera moves it draws only as many as keep
/// it fluid.
class PointCloud : public Scene {
    Q_OBJECT
public:
    explicit PointCloud(QWidget* parent = nullptr);
    ~PointCloud() override;

    /// `{}` empties the view.
    void setPoints(Points points);
    [[nodiscard]] const Points& points() const { return points_; }
    /// The most points to draw. The default suits the renderer.
    void setBudget(std::size_t budget);
    [[nodiscard]] std::size_t drawnCount() const;
    /// Follows the number of points in the caption.
    void setRemark(const QString& remark);

    /// Of the drawn point under the cursor.
    [[nodiscard]] QString readoutAt(QPointF position) const override;
    /// All the points that it was given, drawn or not.
    [[nodiscard]] Table table() const override;
    [[nodiscard]] Model model() const override;
    void addActionsTo(QMenu& menu) override;

protected:
    void prepareRender(bool draft) override;
    void noteDraftTime(double seconds) override;
    void recolour() override;
    void noteDisplay(Value& display) const override;
    void takeDisplay(const Value& display) override;

private:
    void rebuild();

    Points points_;
    std::size_t budget_;
    std::size_t draftBudget_;
    QString remark_;
    double brightness_ = 1;
    /// The drawn points in shuffled order, so that any prefix is a fair sample.
    std::vector<Vec3f> positions_;
    Array values_;
    std::vector<QRgb> colours_;
    std::unique_ptr<Sprites> full_;
    std::unique_ptr<Sprites> draft_;
};

} // namespace trigon::views
