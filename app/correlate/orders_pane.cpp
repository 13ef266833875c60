#include "app/correlate/panes.hpp"

#include <QPainter>

namespace trigon::app::correlate {
namespace {

/// The (r₁, r₂) plane of every ℓ, side by side, each in its own colour limits.
class OrderTiles : public views::View {
public:
    explicit OrderTiles(Study& study) : study_(study)
    {
        setObjectName("orders");
        setPlaceholder("Press Preview or Run, and each order ℓ will get a map here.");
        connect(&study, &Study::changed, this, [this] { update(); });
        connect(this, &View::stepped, &study, [this](int axis, int step) {
            study_.step(0, axis == 0 ? step : -step * columns());
        });
    }

    [[nodiscard]] bool isEmpty() const override
    {
        return !study_.hasValues() || study_.measurement().subject() != Subject::Multipoles;
    }

    [[nodiscard]] QString readoutAt(QPointF position) const override
    {
        const std::optional<views::BinIndex> bin = binAt(position);
        return bin ? study_.histogram().describe(*bin) : QString();
    }

    [[nodiscard]] views::Table table() const override { return study_.histogram().table(); }

protected:
    void paintView(QPainter& painter) override
    {
        for (int ell = 0; ell < orders(); ++ell) {
            const QRectF tile = tileOf(ell);
            const bool picked = showsSelection() && ell == study_.bin()[0];
            // Enlarged here, since viewers of PDF and SVG would blur a few pixels.
            painter.drawImage(tile, pictureOf(ell).scaled((tile.size() * pixelRatio()).toSize()));
            painter.setPen(picked ? QPen(theme().selection, 2.5) : QPen(theme().border));
            painter.drawRect(picked ? tile.adjusted(-1.5, -1.5, 1.5, 1.5)
                                    : tile.adjusted(-0.5, -0.5, 0.5, 0.5));
            painter.setPen(picked ? theme().text : theme().mutedText);
            painter.drawText(tile.translated(0, tile.height() + 3),
                             Qt::AlignHCenter | Qt::TextDontClip, QString("ℓ = %1").arg(ell));
        }
    }

    void click(QPointF position) override
    {
        if (const std::optional<views::BinIndex> bin = binAt(position)) {
            study_.pickAlong(0, (*bin)[0]);
        }
    }

private:
    static constexpr int gap = 10;

    [[nodiscard]] int orders() const { return study_.histogram().shape()[0]; }
    [[nodiscard]] int captionHeight() const { return fontMetrics().height(); }

    [[nodiscard]] int sideWith(int columns) const
    {
        const int rows = (orders() + columns - 1) / columns;
        return std::max(4, std::min((width() - gap) / columns - gap,
                                    (height() - 4) / rows - gap - captionHeight()));
    }

    [[nodiscard]] int columns() const
    {
        return std::ranges::max(std::views::iota(1, orders() + 1), {},
                                [this](int count) { return sideWith(count); });
    }

    [[nodiscard]] QRectF tileOf(int ell) const
    {
        const int count = columns();
        const int side = sideWith(count);
        const QSize pitch(side + gap, side + gap + captionHeight());
        const int rows = (orders() + count - 1) / count;
        const QPoint corner((width() - count * pitch.width() + gap) / 2,
                            (height() - rows * pitch.height() + gap) / 2);
        return QRect(corner + QPoint(ell % count * pitch.width(), ell / count * pitch.height()),
                     QSize(side, side));
    }

    [[nodiscard]] QImage pictureOf(int ell) const
    {
        const views::Cells plane = study_.histogram().slice({ell, 0, 0}, 2, 1);
        const views::ColourScale colours(study_.colourStyle(), plane.values);
        const int bins = plane.x.size();
        QImage picture(bins, bins, QImage::Format_RGB32);
        for (int cell = 0; cell < bins * bins; ++cell) {
            const double value = plane.values.at(cell);
            picture.setPixel(cell % bins, bins - 1 - cell / bins,
                             std::isnan(value) ? theme().surface.rgb() : colours.colour(value));
        }
        return picture;
    }

    [[nodiscard]] std::optional<views::BinIndex> binAt(QPointF position) const
    {
        const int bins = study_.histogram().shape()[1];
        for (int ell = 0; ell < orders() && !isEmpty(); ++ell) {
            if (const QRectF tile = tileOf(ell); tile.contains(position)) {
                const auto binOf = [&](double offset) {
                    return std::min(bins - 1, static_cast<int>(offset / tile.width() * bins));
                };
                return views::BinIndex{ell, binOf(tile.bottom() - position.y()),
                                       binOf(position.x() - tile.left())};
            }
        }
        return std::nullopt;
    }

    Study& study_;
};

} // namespace

views::Panel* ordersPane(Study& study)
{
    auto* panel = new views::Panel("All orders", new OrderTiles(study));
    panel->setTitle("All orders", "each in its own colour limits");
    return panel;
}

} // namespace trigon::app::correlate
