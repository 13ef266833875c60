#pragma once

#include "core/frame.hpp"
#include "scattering/form_factor_job.hpp"
#include "views/panel.hpp"

namespace trigon::views {
class Chart;
class HeatMap;
} // namespace trigon::views

namespace trigon::app::scatter {

class MovieBar;

/// |F|² as planes of a grid, which play as a movie along its shortest axis, or against |q| for a
/// list of wave vectors.
class FormFactorView : public views::Panel {
public:
    FormFactorView();

    void showResult(const Frame& result, const scattering::FormFactorJob& job);

private:
    explicit FormFactorView(QWidget* content);
    [[nodiscard]] double squareAt(std::size_t index) const;
    void drawPlane();

    views::HeatMap* map_;
    views::Chart* chart_;
    MovieBar* movie_;
    Array values_;
    Array sample_; ///< of |F|² in all planes, so that they share their colours
    std::array<Axis, 3> axes_;
    int through_ = 0; ///< the axis along which the planes follow each other
};

} // namespace trigon::app::scatter
