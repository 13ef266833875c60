#pragma once

#include <QWidget>

namespace trigon::app {

/// Brings up the one manual of `window`, which is not modal. `page` is a path in the source tree,
/// perhaps with a heading: "docs/window.md#keys".
void showManual(QWidget& window, const QString& page);

} // namespace trigon::app
