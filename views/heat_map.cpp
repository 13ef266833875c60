#include "views/heat_map.hpp"

#include "core/error.hpp"
#include "views/colour_bar.hpp"
#include "views/detail/cell_picture.hpp"
#include "views/detail/painting.hpp"
#include "views/model.hpp"
#include "views/number_text.hpp"

#include <QPainter>

namespace trigon::views {

HeatMap::HeatMap(QWidget* parent) : Plot(parent)
{
    connect(this, &View::themeChanged, this, [this] { picture_ = {}; });
}

void HeatMap::setCells(Cells cells)
{
    const std::size_t count = static_cast<std::size_t>(cells.x.size()) * cells.y.size();
    for (const std::size_t size : {cells.values.size(), cells.mask.size()}) {
        if (size != 0 && size != count) {
            throw Error("The values of a heat map do not fit its axes.");
        }
    }
    cells_ = std::move(cells);
    recolour();
}

void HeatMap::recolour()
{
    fitColours(cells_.colourBasis.size() > 0 ? cells_.colourBasis : cells_.values);
    picture_ = {};
    update();
}

void HeatMap::setSelection(std::optional<QPoint> cell)
{
    selection_ = cell;
    update();
}

void HeatMap::setReadout(std::function<QString(QPoint)> readout)
{
    readout_ = std::move(readout);
}

std::optional<QPoint> HeatMap::cellAt(QPointF position) const
{
    const PlotFrame laidOut = frame();
    const std::optional<int> column = cells_.x.find(laidOut.x.value(position.x()));
    const std::optional<int> row = cells_.y.find(laidOut.y.value(position.y()));
    if (isEmpty() || !laidOut.area.contains(position) || !column || !row) {
        return std::nullopt;
    }
    return QPoint(*column, *row);
}

QString HeatMap::readoutAt(QPointF position) const
{
    const std::optional<QPoint> cell = cellAt(position);
    if (!cell) {
        return {};
    }
    if (readout_) {
        return readout_(*cell);
    }
    const std::size_t index = static_cast<std::size_t>(cell->y()) * cells_.x.size() + cell->x();
    const bool masked = cells_.mask.size() > 0 && cells_.mask.at(index) != 0;
    const auto edges = [](const PlotAxis& axis, const Axis& bins, int bin) {
        return "\n" + axis.name + ": " + intervalText(bins.lower(bin), bins.upper(bin), axis.unit);
    };
    return (masked ? cells_.maskName
                   : cells_.name + " = " + quantityText(cells_.values.at(index), cells_.unit)) +
           edges(xAxis(), cells_.x, cell->x()) + edges(yAxis(), cells_.y, cell->y());
}

Table HeatMap::table() const
{
    Table table{cells_.values.size()};
    table.addEdges(xAxis().name, xAxis().unit, cells_.x);
    table.addEdges(yAxis().name, yAxis().unit, cells_.y, cells_.x.size());
    table.addValues(cells_.name, cells_.unit, cells_.values);
    if (cells_.mask.size() > 0) {
        table.addValues(cells_.maskName, {}, cells_.mask);
    }
    return table;
}

Model HeatMap::model() const
{
    // The last axis of a histogram runs fastest, as x does here.
    return {.bins = {{HistogramAxis(),
                      {cells_.y, yAxis().name, yAxis().unit},
                      {cells_.x, xAxis().name, xAxis().unit}},
                     cells_.values,
                     cells_.mask,
                     axisTitle(cells_.name, cells_.unit)},
            .order = {2, 1, 0}};
}

Scaling HeatMap::fit(Qt::Orientation direction, Scale scale) const
{
    const Axis& axis = direction == Qt::Horizontal ? cells_.x : cells_.y;
    return {scale, {axis.min(), axis.max()}};
}

QMarginsF HeatMap::extraMargins() const
{
    return {0, 0, colourBarWidth(QFontMetricsF(font())), 0};
}

void HeatMap::paintMargins(QPainter& painter, const PlotFrame& frame)
{
    const Range x = frame.x.scaling.range();
    const Range y = frame.y.scaling.range();
    // The middle values tell a change of scale, and the signed lengths a flip or a resize.
    const std::array key{
        x.min, x.max, frame.x.scaling.value(0.5), (frame.x.end - frame.x.start) * pixelRatio(),
        y.min, y.max, frame.y.scaling.value(0.5), frame.y.end - frame.y.start};
    if (picture_.isNull() || key != pictureKey_) {
        CellPicture picture = drawCells(cells_, colourScale(), frame, pixelRatio(), theme());
        picture_ = std::move(picture.image);
        specialCells_ = std::move(picture.specialCells);
        pictureKey_ = key;
    }

    const QFontMetricsF metrics(font());
    QRectF bar(frame.area.topRight() + QPointF(10, 0),
               QSizeF(colourBarWidth(metrics), frame.area.height()));
    // The key stands below the bar.
    bar.setBottom(bar.bottom() - static_cast<double>(specialCells_.size()) * metrics.height() -
                  (specialCells_.empty() ? 0 : 6));
    paintColourBar(painter, bar, colourScale(), axisTitle(cells_.name, cells_.unit), theme());
    QRectF swatch(bar.left() + 0.5, std::round(bar.bottom()) + 10.5, 10, 10);
    for (const auto& [kind, name] : specialCells_) {
        paintSpecialCells(painter, {swatch}, kind, theme());
        painter.setPen(theme().border);
        painter.setBrush(Qt::NoBrush);
        painter.drawRect(swatch);
        painter.setPen(theme().mutedText);
        paintText(painter, {swatch.right() + 4, swatch.center().y()}, {1, 0}, name);
        swatch.translate(0, std::round(metrics.height()));
    }
}

QRectF HeatMap::boxOf(QPoint cell, const PlotFrame& frame) const
{
    QRectF box = QRectF(frame.pixel({cells_.x.lower(cell.x()), cells_.y.lower(cell.y())}),
                        frame.pixel({cells_.x.upper(cell.x()), cells_.y.upper(cell.y())}))
                     .normalized();
    const QPointF centre = box.center();
    box.setSize(box.size().expandedTo({5, 5}));
    box.moveCenter(centre);
    return box.toRect();
}

void HeatMap::paintData(QPainter& painter, const PlotFrame& frame)
{
    constexpr std::size_t mostShapes = 20'000;
    if (!sheet()) {
        painter.drawImage(frame.area.topLeft(), picture_);
    } else if (sheet()->vector && cells_.values.size() <= mostShapes) {
        paintCells(painter, cells_, colourScale(), frame, theme());
    } else {
        painter.drawImage(frame.area, picture_);
    }
    painter.setBrush(Qt::NoBrush);
    if (const std::optional<QPoint> cell = hover() ? cellAt(*hover()) : std::nullopt) {
        painter.setPen(withOpacity(Qt::white, 0.8));
        painter.drawRect(boxOf(*cell, frame).adjusted(0.5, 0.5, -0.5, -0.5));
    }
    if (showsSelection() && selection_ &&
        QRect(0, 0, cells_.x.size(), cells_.y.size()).contains(*selection_)) {
        for (const QPen& pen : {QPen(Qt::white, 4), QPen(theme().selection, 2)}) {
            painter.setPen(pen);
            painter.drawRect(boxOf(*selection_, frame));
        }
    }
}

void HeatMap::click(QPointF position)
{
    if (const std::optional<QPoint> cell = cellAt(position)) {
        emit cellPicked(*cell);
    }
    Plot::click(position);
}

} // namespace trigon::views
