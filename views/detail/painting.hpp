#pragma once

#include <QPointF>
#include <QRectF>
#include <QString>

class QPainter;

namespace trigon::views {

struct Theme;

/// The box of a text that touches `anchor` and lies towards `direction` from it: (1, 0) is to its
/// right, (0, 1) below it and (0, 0) centred on it.
QRectF textBox(const QPainter& painter, QPointF anchor, QPointF direction, const QString& text);
void paintText(QPainter& painter, QPointF anchor, QPointF direction, const QString& text);
/// Reading upwards, centred on `centre`.
void paintUprightText(QPainter& painter, QPointF centre, const QString& text);
/// Text on a patch of the theme's surface, so that it reads on any picture.
void paintTag(QPainter& painter, QPointF anchor, QPointF direction, const QString& text,
              const Theme& theme);
/// A card beside the cursor that stays inside `bounds`.
void paintReadout(QPainter& painter, QPointF cursor, const QRectF& bounds, const QString& text,
                  const Theme& theme);
/// What a view says while it has nothing to draw.
void paintPlaceholder(QPainter& painter, const QRectF& bounds, const QString& text,
                      const Theme& theme);

} // namespace trigon::views
