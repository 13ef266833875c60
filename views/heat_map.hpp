#pragma once

#include "core/array.hpp"
#include "core/axis.hpp"
#include "views/plot.hpp"

#include <QImage>

#include <functional>

namespace trigon::views {

enum class CellKind : std::uint8_t;

/// Values on a grid of cells, which need not be equally wide.
struct Cells {
    Axis x;
    Axis y;
    Array values; ///< [row along y, column along x], of any type; NaN is an empty cell
    Array mask;   ///< empty, or uint8 like `values`: 1 where a cell cannot hold a value
    QString name;
    QString unit;
    QString maskName = "masked";
    /// What the colours are fitted to, if not `values`: a whole of which these are a slice, say.
    Array colourBasis;
};

/// Cells in colour, with a colour bar. Masked cells are hatched, empty ones dotted and zeros grey.
/// Where cells are smaller than a pixel, the pixel shows their mean.
class HeatMap : public Plot {
    Q_OBJECT
public:
    explicit HeatMap(QWidget* parent = nullptr);

    /// Throws if the values do not fit the axes. `{}` empties the view.
    void setCells(Cells cells);
    [[nodiscard]] const Cells& cells() const { return cells_; }
    /// A cell is (column, row).
    void setSelection(std::optional<QPoint> cell);
    [[nodiscard]] std::optional<QPoint> cellAt(QPointF position) const;
    /// Replaces the readout's text, which is otherwise the cell's value and edges.
    void setReadout(std::function<QString(QPoint cell)> readout);

    [[nodiscard]] bool isEmpty() const override { return cells_.values.size() == 0; }
    [[nodiscard]] QString readoutAt(QPointF position) const override;
    [[nodiscard]] Table table() const override;
    [[nodiscard]] Model model() const override;

signals:
    void cellPicked(QPoint cell);

protected:
    [[nodiscard]] Scaling fit(Qt::Orientation direction, Scale scale) const override;
    [[nodiscard]] QMarginsF extraMargins() const override;
    [[nodiscard]] bool isImage() const override { return true; }
    void paintData(QPainter& painter, const PlotFrame& frame) override;
    void paintMargins(QPainter& painter, const PlotFrame& frame) override;
    void click(QPointF position) override;
    void recolour() override;

private:
    [[nodiscard]] QRectF boxOf(QPoint cell, const PlotFrame& frame) const;

    Cells cells_;
    std::optional<QPoint> selection_;
    std::function<QString(QPoint)> readout_;
    /// The cells as last drawn, and the size and limits that they were drawn for.
    QImage picture_;
    std::array<double, 8> pictureKey_{};
    std::vector<std::pair<CellKind, QString>> specialCells_;
};

} // namespace trigon::views
