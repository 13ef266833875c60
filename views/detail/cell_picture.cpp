#include "views/detail/cell_picture.hpp"

#include <cmath>

namespace trigon::views {
namespace {

enum class Kind : std::uint8_t { Masked, Empty, Blank, Coloured, Outside };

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
Shade shadeOf(const std::vector<T>& values, std::span<const std::uint8_t> mask, std::size_t width,
              Span rows, Span columns, const ColourScale& colours)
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
    return {colours.isBlank(sum) ? Kind::Blank : Kind::Coloured, colours.colour(sum / count)};
}

void shadeLine(std::vector<Shade>& line, const Cells& cells, Span rows,
               const std::vector<Span>& columns, const ColourScale& colours)
{
    const auto mask = cells.mask.size() == 0 ? std::span<const std::uint8_t>()
                                             : cells.mask.values<std::uint8_t>();
    std::visit(
        [&](const auto& values) {
            for (std::size_t x = 0; x < columns.size(); ++x) {
                line[x] = x > 0 && columns[x] == columns[x - 1]
                              ? line[x - 1]
                              : shadeOf(values, mask, cells.x.size(), rows, columns[x], colours);
            }
        },
        cells.values.storage());
}

/// Hatching for masked cells, dots for empty ones and flat grey for zeros.
std::array<QImage, 3> patternsOf(const Theme& theme)
{
    constexpr int period = 6;
    std::array<QImage, 3> patterns;
    for (QImage& pattern : patterns) {
        pattern = QImage(period, period, QImage::Format_RGB32);
        pattern.fill(theme.surface);
    }
    for (int step = 0; step < period; ++step) {
        patterns[0].setPixel(step, period - 1 - step, theme.border.rgb());
    }
    patterns[1].setPixel(2, 2, theme.mutedText.rgb());
    patterns[2].fill(blend(theme.surface, theme.mutedText, 0.3));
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
    const std::array<QImage, 3> patterns = patternsOf(theme);
    const QRgb background = theme.surface.rgb();

    std::array<bool, 3> seen{};
    std::vector<Shade> line(columns.size());
    for (int y = 0; y < image.height(); ++y) {
        if (y == 0 || rows[y] != rows[y - 1]) {
            shadeLine(line, cells, rows[y], columns, colours);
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
            picture.specialCells.emplace_back(patterns[kind], names[kind]);
        }
    }
    return picture;
}

} // namespace trigon::views
