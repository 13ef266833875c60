#include "views/histogram.hpp"

#include "views/number_text.hpp"

#include <cmath>

namespace trigon::views {

PlotAxis HistogramAxis::plotAxis() const
{
    if (discrete) {
        PlotAxis axis{name, unit, Scale::Linear, Range{bins.min(), bins.max()}};
        for (const double centre : centresOf(bins)) {
            axis.ticks.push_back({centre, numberText(centre)});
        }
        return axis;
    }
    const int last = bins.size() - 1;
    const auto unevenness = [](double first, double second) {
        return std::abs(std::log(first / second));
    };
    const bool logarithmic = bins.min() > 0 && unevenness(std::log(bins.upper(0) / bins.min()),
                                                          std::log(bins.max() / bins.lower(last))) <
                                                   unevenness(bins.width(0), bins.width(last));
    return {name, unit, logarithmic ? Scale::Log : Scale::Linear, Range{bins.min(), bins.max()}};
}

QString HistogramAxis::binText(int bin) const
{
    if (discrete) {
        return name + " = " + numberText(bins.centre(bin));
    }
    return name + ": " + intervalText(bins.lower(bin), bins.upper(bin), unit);
}

BinIndex Histogram::shape() const
{
    return {axes[0].bins.size(), axes[1].bins.size(), axes[2].bins.size()};
}

std::size_t Histogram::binCount() const
{
    return static_cast<std::size_t>(axes[0].bins.size()) * axes[1].bins.size() *
           axes[2].bins.size();
}

bool Histogram::contains(BinIndex bin) const
{
    const auto within = [&](int axis) {
        return bin[axis] >= 0 && bin[axis] < axes[axis].bins.size();
    };
    return values.size() > 0 && within(0) && within(1) && within(2);
}

std::size_t Histogram::indexOf(BinIndex bin) const
{
    return (static_cast<std::size_t>(bin[0]) * axes[1].bins.size() + bin[1]) * axes[2].bins.size() +
           bin[2];
}

BinIndex Histogram::binAt(std::size_t index) const
{
    const std::size_t line = index / axes[2].bins.size();
    return {static_cast<int>(line / axes[1].bins.size()),
            static_cast<int>(line % axes[1].bins.size()),
            static_cast<int>(index % axes[2].bins.size())};
}

bool Histogram::isMasked(BinIndex bin) const
{
    return mask.size() > 0 && mask.at(indexOf(bin)) != 0;
}

QString Histogram::describe(BinIndex bin) const
{
    QString text = isMasked(bin) ? "impossible" : name + " = " + numberText(at(bin));
    for (int axis = 0; axis < 3 && !axes[axis].name.isEmpty(); ++axis) {
        text += "\n" + axes[axis].binText(bin[axis]);
    }
    return text;
}

Table Histogram::table() const
{
    Table table{values.size()};
    std::size_t stride = values.size();
    for (const HistogramAxis& axis : axes) {
        stride /= axis.bins.size();
        if (axis.discrete) {
            table.columns.push_back(
                {axis.name, axis.unit, [bins = axis.bins, stride](std::size_t row) {
                     return Entry(bins.centre(static_cast<int>(row / stride % bins.size())));
                 }});
        } else if (!axis.name.isEmpty()) {
            table.addEdges(axis.name, axis.unit, axis.bins, stride);
        }
    }
    table.addValues(name, {}, values);
    if (mask.size() > 0) {
        table.addValues("impossible", {}, mask);
    }
    return table;
}

Cells Histogram::slice(BinIndex through, int xAxis, int yAxis) const
{
    const BinIndex sizes = shape();
    std::vector<double> plane;
    std::vector<std::uint8_t> masked;
    for (through[yAxis] = 0; through[yAxis] < sizes[yAxis]; ++through[yAxis]) {
        for (through[xAxis] = 0; through[xAxis] < sizes[xAxis]; ++through[xAxis]) {
            plane.push_back(at(through));
            masked.push_back(isMasked(through) ? 1 : 0);
        }
    }
    return {axes[xAxis].bins,
            axes[yAxis].bins,
            Array(std::move(plane)),
            Array(std::move(masked)),
            name,
            {},
            "impossible",
            colourBasis.size() > 0 ? colourBasis : values};
}

std::vector<double> Histogram::line(BinIndex through, int axis) const
{
    std::vector<double> along;
    for (through[axis] = 0; through[axis] < axes[axis].bins.size(); ++through[axis]) {
        along.push_back(isMasked(through) ? std::numeric_limits<double>::quiet_NaN() : at(through));
    }
    return along;
}

std::vector<double> centresOf(const Axis& axis)
{
    std::vector<double> centres(axis.size());
    for (int bin = 0; bin < axis.size(); ++bin) {
        centres[bin] = axis.centre(bin);
    }
    return centres;
}

} // namespace trigon::views
