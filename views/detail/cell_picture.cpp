#include "views/detail/cell_picture.hpp"

#include <QPainter>

#include <cmath>
#include <map>

namespace trigon::views {
namespace {

using Kind = CellKind;

/// Of the patterns, in logical pixels.
constexpr int period = 6;

struct Shade {
    Kind kind = Kind::Outside;
    QRgb colour = 0;
};

/// The cells under one pixel along one axis, `end` excluded.
struct Span {
    int begin = 0;
    int end = 0;

    bool operator==(const Span&) const = default;
};

std::vector<Span> spansAlong(const Axis& axis, const PlotRuler& ruler, double origin, int pixels,
                             double pixelRatio)
{
    const std::vector<double>& edges = axis.edges();
    const auto nearestEdge = [&](double value) {
        const std::optional<int> cell = axis.find(value);
        if (!cell) {
            return value < edges.front() ? 0 : axis.size();
        }
        return *cell + (value > axis.centre(*cell) ? 1 : 0);
    };
    std::vector<Span> spans;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        const auto value = [&](double offset) {
            return ruler.value(origin + (pixel + offset) / pixelRatio);
        };
        const int first = nearestEdge(value(0));
        const int second = nearestEdge(value(1));
        if (std::abs(first - second) > 1) {
            spans.push_back({std::min(first, second), std::max(first, second)});
        } else {
            const std::optional<int> cell = axis.find(value(0.5));
            spans.push_back(cell ? Span{*cell, *cell + 1} : Span{});
        }
    }
    return spans;
}

template <typename T>
Shade shadeOf(std::span<const T> values, std::span<const std::uint8_t> mask, std::size_t width,
              Span rows, Span columns, const ColourScale& colours, QRgb background)
{
    Kind kind = Kind::Outside;
    double sum = 0;
    int count = 0;
    for (int row = rows.begin; row < rows.end; ++row) {
        for (int column = columns.begin; column < columns.end; ++column) {
            const std::size_t cell = row * width + column;
            const auto value = static_cast<double>(values[cell]);
            if (!mask.empty() && mask[cell] != 0) {
                kind = Kind::Masked;
            } else if (std::isnan(value)) {
                kind = Kind::Empty;
            } else {
                sum += value;
                ++count;
            }
        }
    }
    if (count == 0) {
        return {kind};
    }
    return {colours.isBlank(sum) ? Kind::Blank : Kind::Coloured,
            colours.colourOn(background, colours.share(sum / count))};
}

void shadeLine(std::vector<Shade>& line, const Cells& cells, Span rows,
               const std::vector<Span>& columns, const ColourScale& colours, QRgb background)
{
    const auto mask = cells.mask.size() == 0 ? std::span<const std::uint8_t>()
                                             : cells.mask.values<std::uint8_t>();
    std::visit(
        [&](const auto& values) {
            for (std::size_t x = 0; x < columns.size(); ++x) {
                line[x] = x > 0 && columns[x] == columns[x - 1]
                              ? line[x - 1]
                              : shadeOf(values, mask, cells.x.size(), rows, columns[x], colours,
                                        background);
            }
        },
        cells.values.numbers());
}

/// One tile for each special kind of cell.
std::array<QImage, 3> patternsOf(const Theme& theme, double pixelRatio)
{
    const int side = static_cast<int>(std::lround(period * pixelRatio));
    std::array<QImage, 3> patterns;
    for (std::size_t kind = 0; kind < patterns.size(); ++kind) {
        patterns[kind] = QImage(side, side, QImage::Format_RGB32);
        patterns[kind].fill(theme.surface);
        QPainter painter(&patterns[kind]);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.scale(1.0 * side / period, 1.0 * side / period);
        paintSpecialCells(painter, {QRectF(-period, -period, 3 * period, 3 * period)},
                          static_cast<Kind>(kind), theme);
    }
    return patterns;
}

} // namespace

CellPicture drawCells(const Cells& cells, const ColourScale& colours, const PlotFrame& frame,
                      double pixelRatio, const Theme& theme)
{
    QImage image((frame.area.size() * pixelRatio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    const auto columns = spansAlong(cells.x, frame.x, frame.area.left(), image.width(), pixelRatio);
    const auto rows = spansAlong(cells.y, frame.y, frame.area.top(), image.height(), pixelRatio);
    const std::array<QImage, 3> patterns = patternsOf(theme, pixelRatio);
    const QRgb background = theme.surface.rgb();

    std::array<bool, 3> seen{};
    std::vector<Shade> line(columns.size());
    for (int y = 0; y < image.height(); ++y) {
        if (y == 0 || rows[y] != rows[y - 1]) {
            shadeLine(line, cells, rows[y], columns, colours, background);
        }
        auto* pixels = reinterpret_cast<QRgb*>(image.scanLine(y));
        for (int x = 0; x < image.width(); ++x) {
            const auto kind = static_cast<std::size_t>(line[x].kind);
            if (kind < patterns.size()) {
                pixels[x] =
                    patterns[kind].pixel(x % patterns[kind].width(), y % patterns[kind].height());
                seen[kind] = true;
            } else {
                pixels[x] = line[x].kind == Kind::Coloured ? line[x].colour : background;
            }
        }
    }

    CellPicture picture{image, {}};
    const std::array<QString, 3> names{cells.maskName, "empty",
                                       colours.scaling().scale() == Scale::Log ? "≤ 0" : "zero"};
    for (std::size_t kind = 0; kind < seen.size(); ++kind) {
        if (seen[kind]) {
            picture.specialCells.emplace_back(static_cast<Kind>(kind), names[kind]);
        }
    }
    return picture;
}

void paintCells(QPainter& painter, const Cells& cells, const ColourScale& colours,
                const PlotFrame& frame, const Theme& theme)
{
    std::vector<Span> columns(cells.x.size());
    for (int column = 0; column < cells.x.size(); ++column) {
        columns[column] = {column, column + 1};
    }
    std::vector<Shade> line(columns.size());
    std::map<std::pair<Kind, QRgb>, QList<QRectF>> boxes;
    for (int row = 0; row < cells.y.size(); ++row) {
        shadeLine(line, cells, {row, row + 1}, columns, colours, theme.surface.rgb());
        for (int column = 0; column < cells.x.size(); ++column) {
            const QRectF box(frame.pixel({cells.x.lower(column), cells.y.lower(row)}),
                             frame.pixel({cells.x.upper(column), cells.y.upper(row)}));
            if (const QRectF seen = box.normalized() & frame.area; !seen.isEmpty()) {
                boxes[{line[column].kind, line[column].colour}] << seen;
            }
        }
    }
    for (const auto& [shade, alike] : boxes) {
        if (shade.first == Kind::Coloured) {
            // The outline closes the seams that viewers leave between abutting shapes.
            painter.setPen(
                QPen(QColor(shade.second), 0.5, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin));
            painter.setBrush(QColor(shade.second));
            painter.drawRects(alike);
        } else {
            paintSpecialCells(painter, alike, shade.first, theme);
        }
    }
}

void paintSpecialCells(QPainter& painter, const QList<QRectF>& boxes, CellKind kind,
                       const Theme& theme)
{
    const auto firstStep = [](double from) {
        return static_cast<int>(std::ceil(from / period)) * period;
    };
    QPainterPath marks;
    for (const QRectF& box : boxes) {
        if (kind == Kind::Masked) {
            for (int sum = firstStep(box.left() + box.top()); sum < box.right() + box.bottom();
                 sum += period) {
                const double left = std::max(box.left(), sum - box.bottom());
                const double right = std::min(box.right(), sum - box.top());
                marks.moveTo(left, sum - left);
                marks.lineTo(right, sum - right);
            }
        } else if (kind == Kind::Empty) {
            for (int y = firstStep(box.top() - 2) + 2; y < box.bottom(); y += period) {
                for (int x = firstStep(box.left() - 2) + 2; x < box.right(); x += period) {
                    marks.addRect(x, y, 1, 1);
                }
            }
        } else {
            marks.addRect(box);
        }
    }
    if (kind == Kind::Masked) {
        painter.strokePath(marks, QPen(theme.border, 0.8, Qt::SolidLine, Qt::FlatCap));
    } else {
        painter.fillPath(marks,
                         blend(theme.surface, theme.mutedText, kind == Kind::Empty ? 1 : 0.3));
    }
}

} // namespace trigon::views
