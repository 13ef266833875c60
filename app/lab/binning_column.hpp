#pragma once

#include "core/frame.hpp"
#include "histogram/lab/shape_bins.hpp"
#include "views/chart.hpp"
#include "views/histogram.hpp"
#include "views/panel.hpp"

namespace trigon::app::lab {

/// One binning of the triangles: the plane and the line of Q through the bin of a chosen triangle.
class BinningColumn {
public:
    /// `name` is the binning's group in a result.
    BinningColumn(std::string name, QString title, int colour);
    BinningColumn(const BinningColumn&) = delete;
    BinningColumn& operator=(const BinningColumn&) = delete;
    ~BinningColumn() = default;

    [[nodiscard]] QWidget* widget() const { return widget_; }
    [[nodiscard]] views::HeatMap& map() const { return *map_; }
    [[nodiscard]] views::Chart& chart() const { return *chart_; }

    void load(const Frame& result, histogram::Parameterisation way);
    [[nodiscard]] bool empty() const { return q_.values.size() == 0; }
    void choose(const histogram::Triangle& triangle);

    /// The values of Q in the plane, and their range along the line.
    [[nodiscard]] std::vector<double> planeValues() const;
    [[nodiscard]] views::Range lineRange() const;
    /// Both columns get the same colours and limits, so that they can be compared.
    void draw(const Array& colourBasis, views::Range limits);

    /// The triangle in the middle of the bin that is `steps` away from the chosen one.
    [[nodiscard]] histogram::Triangle triangleIn(views::BinIndex steps) const;
    [[nodiscard]] views::BinIndex bin() const { return bin_; }
    /// The triangles at the rim of the chosen bin that have the chosen one's shorter side.
    [[nodiscard]] std::vector<histogram::Triangle> rim() const;

private:
    std::string name_;
    QString title_;
    int colour_;
    histogram::Parameterisation way_ = histogram::Parameterisation::Angle;
    views::Histogram q_;
    views::Histogram errors_;
    views::Histogram counts_;
    histogram::Triangle triangle_;
    views::BinIndex bin_{};

    views::HeatMap* map_ = new views::HeatMap;
    views::Chart* chart_ = new views::Chart;
    views::Panel* mapPanel_;
    views::Panel* chartPanel_;
    QWidget* widget_;
};

} // namespace trigon::app::lab
