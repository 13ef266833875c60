#include "views/colour_bar.hpp"

#include "views/detail/painting.hpp"
#include "views/theme.hpp"

#include <QMenu>
#include <QPainter>

namespace trigon::views {
namespace {

constexpr double barWidth = 11;

double labelWidth(const QFontMetricsF& metrics)
{
    return metrics.horizontalAdvance("−0.002");
}

template <typename T>
void addChoices(QMenu& menu, const ColourStyle& style, T ColourStyle::* member,
                const std::vector<std::pair<const char*, T>>& choices,
                const std::function<void(const ColourStyle&)>& choose)
{
    for (const auto& [name, value] : choices) {
        ColourStyle chosen = style;
        chosen.*member = value;
        QAction* action = menu.addAction(name, [choose, chosen] { choose(chosen); });
        action->setCheckable(true);
        action->setChecked(style.*member == value);
    }
    menu.addSeparator();
}

} // namespace

double colourBarWidth(const QFontMetricsF& metrics)
{
    return barWidth + 6 + labelWidth(metrics) + metrics.height() + 2;
}

void paintColourBar(QPainter& painter, const QRectF& area, const ColourScale& colours,
                    const QString& title, const Theme& theme)
{
    const QFontMetricsF metrics(painter.font());
    const QRectF bar(area.topLeft(), QSizeF(barWidth, area.height()));
    QLinearGradient gradient(bar.bottomLeft(), bar.topLeft());
    for (int stop = 0; stop <= 32; ++stop) {
        gradient.setColorAt(stop / 32.0, colours.colourOfShare(stop / 32.0));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(gradient);
    painter.drawRoundedRect(bar, 2, 2);

    double widest = 0;
    painter.setPen(theme.mutedText);
    const int most = std::min(7, static_cast<int>(area.height() / (2 * metrics.height())));
    for (const Tick& tick : colours.scaling().ticks(most)) {
        if (!tick.label.isEmpty()) {
            const double y = bar.bottom() - colours.scaling().share(tick.value) * bar.height();
            painter.drawLine(QPointF(bar.right(), y), QPointF(bar.right() + 3, y));
            paintText(painter, {bar.right() + 6, y}, {1, 0}, tick.label);
            widest = std::max(widest, metrics.horizontalAdvance(tick.label));
        }
    }
    painter.setPen(theme.text);
    const double titleX = std::min(bar.right() + 10 + widest + metrics.height() / 2,
                                   area.right() - metrics.height() / 2 + 4);
    paintUprightText(painter, {titleX, area.center().y()},
                     metrics.elidedText(title, Qt::ElideRight, area.height() + 20));
}

void addColourActions(QMenu& menu, const ColourStyle& style, Range shown,
                      const std::function<void(const ColourStyle&)>& choose)
{
    addChoices(menu, style, &ColourStyle::map,
               {{"Viridis", ColourMap::Viridis},
                {"Inferno", ColourMap::Inferno},
                {"Cividis", ColourMap::Cividis},
                {"Diverging about zero", ColourMap::Diverging}},
               choose);
    addChoices(
        menu, style, &ColourStyle::scale,
        {{"Linear", Scale::Linear}, {"Logarithmic", Scale::Log}, {"Symmetric log", Scale::Symlog}},
        choose);
    addChoices(menu, style, &ColourStyle::clipped,
               {{"Full range", 0.0},
                {"Percentiles 0.1 to 99.9", 0.001},
                {"Percentiles 1 to 99", 0.01},
                {"Percentiles 5 to 95", 0.05}},
               choose);
    ColourStyle toggled = style;
    toggled.limits = style.limits ? std::nullopt : std::optional(shown);
    QAction* lock = menu.addAction("Lock the limits", [choose, toggled] { choose(toggled); });
    lock->setCheckable(true);
    lock->setChecked(style.limits.has_value());
}

} // namespace trigon::views
