#pragma once

#include "views/background.hpp"

#include <QTest>
#include <QWidget>

namespace trigon::test {

inline void showView(QWidget& view)
{
    view.resize(480, 360);
    view.show();
    QVERIFY(QTest::qWaitForWindowExposed(&view));
}

inline QColor colourAt(QWidget& view, QPointF position)
{
    views::Background::finishAll();
    return view.grab().toImage().pixelColor((position * view.devicePixelRatioF()).toPoint());
}

/// The largest difference between two colours in any channel.
inline int colourDistance(const QColor& a, const QColor& b)
{
    return std::max({std::abs(a.red() - b.red()), std::abs(a.green() - b.green()),
                     std::abs(a.blue() - b.blue())});
}

inline void drag(QWidget& view, QPointF from, QPointF to, Qt::KeyboardModifiers modifiers = {})
{
    QTest::mousePress(&view, Qt::LeftButton, modifiers, from.toPoint());
    QTest::mouseMove(&view, ((from + to) / 2).toPoint());
    QTest::mouseMove(&view, to.toPoint());
    QTest::mouseRelease(&view, Qt::LeftButton, modifiers, to.toPoint());
}

} // namespace trigon::test
