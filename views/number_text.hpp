#pragma once

#include <QString>

namespace trigon::views {

/// To `digits` significant digits, as a plot prints it: "−0.25", "18204", "1.2×10⁻⁷", "10⁶".
QString numberText(double value, int digits = 4);
/// "4.5 Mpc/h", "30°"
QString quantityText(double value, const QString& unit, int digits = 4);
/// Both to the place of the error's second digit: "−1.27 ± 0.70". Without a usable error, the
/// value.
QString measuredText(double value, double error, const QString& unit = {});
/// "4.5 to 6 Mpc/h"
QString intervalText(double from, double to, const QString& unit);
/// "r (Mpc/h)"
QString axisTitle(const QString& name, const QString& unit);

} // namespace trigon::views
