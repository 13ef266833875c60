#include "app/scatter/form_factor_view.hpp"

#include "app/scatter/movie_bar.hpp"
#include "app/widgets.hpp"
#include "scattering/matrix.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/number_text.hpp"

namespace trigon::app::scatter {
namespace {

QString axisName(int axis)
{
    return QStringList{"qx", "qy", "qz"}.at(axis);
}

} // namespace

FormFactorView::FormFactorView() : FormFactorView(new QWidget) {}

FormFactorView::FormFactorView(QWidget* content)
    : Panel("Form factor", content), map_(new views::HeatMap), chart_(new views::Chart),
      movie_(new MovieBar("plane"))
{
    QVBoxLayout* column = columnLayout(content);
    column->addWidget(map_);
    column->addWidget(chart_);
    addFooter(movie_);
    map_->setObjectName("Form factor map");
    chart_->setObjectName("Form factor curve");
    chart_->hide();
    map_->setPlaceholder("The form factor appears here.");
    map_->setColourStyle({views::ColourMap::Inferno, views::Scale::Log, 0.002});
    chart_->setAxes({"|q|", "nm⁻¹"}, {"|F|²", "nm⁶", views::Scale::Log});
    connect(movie_, &MovieBar::moved, this, &FormFactorView::drawPlane);
}

double FormFactorView::squareAt(std::size_t index) const
{
    const auto parts = values_.values<double>();
    return std::norm(std::complex(parts[2 * index], parts[2 * index + 1]));
}

void FormFactorView::showResult(const Frame& result, const scattering::FormFactorJob& job)
{
    const auto& grid = job.grid;
    const std::size_t count =
        grid ? std::size_t{1} * grid->qx.size() * grid->qy.size() * grid->qz.size() : job.q.size();
    if (result.at("form_factor").size() != 2 * count) {
        throw Error("It has not one value for each wave vector.");
    }
    values_ = result.at("form_factor");
    setTitle(title(), "volume " + views::quantityText(result.at("volume").at(0), "nm³", 6));
    map_->setVisible(grid.has_value());
    chart_->setVisible(!grid);
    QStringList planes;
    if (grid) {
        axes_ = {grid->qx, grid->qy, grid->qz};
        through_ =
            static_cast<int>(std::ranges::min_element(axes_, {}, &Axis::size) - axes_.begin());
        for (int bin = 0; bin < axes_.at(through_).size(); ++bin) {
            planes << axisName(through_) + ' ' +
                          views::quantityText(axes_.at(through_).centre(bin), "nm⁻¹");
        }
    }
    movie_->setFrames(planes);
    if (grid) {
        std::vector<double> sample;
        for (std::size_t index = 0; index < count; index += (count / 100'000) | 1U) {
            sample.push_back(squareAt(index));
        }
        sample_ = Array(std::move(sample));
        drawPlane();
        return;
    }
    views::Curve curve{.style = views::CurveStyle::Markers};
    for (std::size_t i = 0; i < count; ++i) {
        curve.x.push_back(scattering::length(scattering::toVector(job.q[i])));
        curve.y.push_back(squareAt(i));
    }
    chart_->setCurves({std::move(curve)});
}

void FormFactorView::drawPlane()
{
    const int x = through_ == 0 ? 1 : 0;
    const int y = through_ == 2 ? 1 : 2;
    const std::array<std::size_t, 3> strides{1, static_cast<std::size_t>(axes_[0].size()),
                                             std::size_t{1} * axes_[0].size() * axes_[1].size()};
    std::vector<double> plane;
    for (int row = 0; row < axes_.at(y).size(); ++row) {
        for (int column = 0; column < axes_.at(x).size(); ++column) {
            plane.push_back(squareAt(movie_->current() * strides.at(through_) +
                                     row * strides.at(y) + column * strides.at(x)));
        }
    }
    map_->setAxes({axisName(x), "nm⁻¹"}, {axisName(y), "nm⁻¹"});
    map_->setCells(
        {axes_.at(x), axes_.at(y), Array(std::move(plane)), {}, "|F|²", "nm⁶", {}, sample_});
}

} // namespace trigon::app::scatter
