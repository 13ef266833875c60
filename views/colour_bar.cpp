#include "views/colour_bar.hpp"

#include "views/colour_editor.hpp"
#include "views/detail/painting.hpp"
#include "views/view.hpp"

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
void addChoices(QMenu& menu, View& view, T ColourStyle::* member, const QStringList& names)
{
    for (int index = 0; index < names.size(); ++index) {
        ColourStyle chosen = view.colourStyle();
        chosen.*member = static_cast<T>(index);
        QAction* action = menu.addAction(names[index], &view,
                                         [&view, chosen] { view.chooseColourStyle(chosen); });
        action->setCheckable(true);
        action->setChecked(chosen == view.colourStyle());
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
        gradient.setColorAt(stop / 32.0, colours.colourOn(theme.surface.rgb(), stop / 32.0));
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

void addColourActions(QMenu& menu, View& view)
{
    QMenu& choices = *menu.addMenu("Colours");
    addChoices(choices, view, &ColourStyle::map, colourMapNames());
    addChoices(choices, view, &ColourStyle::scale, scaleNames());
    QAction* lock = choices.addAction("Lock the limits", &view, [&view](bool locked) {
        ColourStyle style = view.colourStyle();
        style.limits = locked ? std::optional(view.colourScale().scaling().range()) : std::nullopt;
        view.chooseColourStyle(style);
    });
    lock->setCheckable(true);
    lock->setChecked(view.colourStyle().limits.has_value());
    menu.addAction("Edit the colours…", &view, [&view] { editColoursOf(view); });
}

} // namespace trigon::views
