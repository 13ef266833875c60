#include "views/detail/painting.hpp"

#include "views/theme.hpp"

#include <QPainter>

#include <algorithm>

namespace trigon::views {

QRectF textBox(const QPainter& painter, QPointF anchor, QPointF direction, const QString& text)
{
    QRectF box({}, QFontMetricsF(painter.font()).size(0, text));
    const double longest = std::max({std::abs(direction.x()), std::abs(direction.y()), 1e-9});
    box.moveCenter(anchor + QPointF(direction.x() * box.width(), direction.y() * box.height()) /
                                (2 * longest));
    return box;
}

void paintText(QPainter& painter, QPointF anchor, QPointF direction, const QString& text)
{
    painter.drawText(textBox(painter, anchor, direction, text), Qt::AlignCenter | Qt::TextDontClip,
                     text);
}

void paintUprightText(QPainter& painter, QPointF centre, const QString& text)
{
    painter.save();
    painter.translate(centre.toPoint());
    painter.rotate(-90);
    paintText(painter, {}, {}, text);
    painter.restore();
}

void paintTag(QPainter& painter, QPointF anchor, QPointF direction, const QString& text,
              const Theme& theme)
{
    if (text.isEmpty()) {
        return;
    }
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(withOpacity(theme.surface, 0.78));
    painter.drawRoundedRect(textBox(painter, anchor, direction, text).adjusted(-3, 0, 3, 0), 3, 3);
    painter.setPen(theme.text);
    paintText(painter, anchor, direction, text);
    painter.restore();
}

void paintReadout(QPainter& painter, QPointF cursor, const QRectF& bounds, const QString& text,
                  const Theme& theme)
{
    if (text.isEmpty()) {
        return;
    }
    QRectF card = textBox(painter, cursor + QPointF(22, 18), {1, 1}, text).adjusted(-7, -4, 7, 4);
    if (card.right() > bounds.right() - 2) {
        card.moveLeft(std::max(bounds.left() + 2, cursor.x() - 12 - card.width()));
    }
    if (card.bottom() > bounds.bottom() - 2) {
        card.moveTop(std::max(bounds.top() + 2, cursor.y() - 12 - card.height()));
    }
    painter.setPen(theme.border);
    painter.setBrush(withOpacity(theme.window, 0.95));
    painter.drawRoundedRect(QRectF(card.toRect()).translated(0.5, 0.5), 4, 4);
    painter.setPen(theme.text);
    painter.drawText(card.adjusted(7, 4, 0, 0), Qt::TextDontClip, text);
}

void paintPlaceholder(QPainter& painter, const QRectF& bounds, const QString& text,
                      const Theme& theme)
{
    painter.setPen(theme.mutedText);
    painter.drawText(bounds.adjusted(20, 8, -20, -8), Qt::AlignCenter | Qt::TextWordWrap, text);
}

} // namespace trigon::views
