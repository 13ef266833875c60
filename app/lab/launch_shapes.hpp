#pragma once

#include "core/frame.hpp"
#include "views/heat_map.hpp"
#include "views/panel.hpp"

class QComboBox;

namespace trigon::app::lab {

/// A race's speed over block and grid size, for a chosen kind of data, strategy and number of bins.
class LaunchShapes : public views::Panel {
public:
    explicit LaunchShapes(views::HeatMap* map = new views::HeatMap);

    /// Until the race is `finished`, a gap is only what has not been measured yet.
    void load(const Frame& race, bool finished);
    /// By the names that a job gives. An unknown name changes nothing.
    void pick(const std::string& data, const std::string& strategy);
    /// By its place among the race's numbers of bins.
    void pickBins(int index);

private:
    void draw();

    Frame race_;
    bool finished_ = false;
    views::HeatMap* map_;
    QComboBox* data_;
    QComboBox* strategy_;
    QComboBox* bins_;
};

} // namespace trigon::app::lab
