#include "views/number_text.hpp"

#include <cmath>

namespace trigon::views {
namespace {

QString superscript(int exponent)
{
    const QString raised = "⁰¹²³⁴⁵⁶⁷⁸⁹";
    QString text = exponent < 0 ? "⁻" : "";
    for (const QChar digit : QString::number(std::abs(exponent))) {
        text += raised[digit.digitValue()];
    }
    return text;
}

/// Of the number rounded to two digits.
int exponentOf(double value)
{
    return QString::number(value, 'e', 1).section('e', 1).toInt();
}

QString withUnit(const QString& number, const QString& unit)
{
    if (unit == "deg") {
        return number + "°";
    }
    return unit.isEmpty() ? number : number + " " + unit;
}

} // namespace

QString numberText(double value, int digits)
{
    if (std::isnan(value)) {
        return "undefined";
    }
    if (value < 0) {
        return "−" + numberText(-value, digits);
    }
    if (value == 0 || std::isinf(value)) {
        return value == 0 ? "0" : "∞";
    }
    const QStringList parts = QString::number(value, 'e', digits - 1).split('e');
    const int exponent = parts[1].toInt();
    if (exponent >= -3 && exponent <= 4) {
        return QString::number(value, 'g', std::max(digits, exponent + 1));
    }
    const QString mantissa = QString::number(parts[0].toDouble(), 'g', digits);
    return (mantissa == "1" ? "10" : mantissa + "×10") + superscript(exponent);
}

QString quantityText(double value, const QString& unit, int digits)
{
    return withUnit(numberText(value, digits), unit);
}

QString measuredText(double value, double error, const QString& unit)
{
    if (!std::isfinite(value + error) || error <= 1e-12 * std::abs(value)) {
        return quantityText(value, unit);
    }
    const int size = exponentOf(std::max(std::abs(value), error));
    const int exponent = size >= -3 && size <= 4 ? 0 : size;
    const int decimals = std::max(0, exponent + 1 - exponentOf(error));
    const auto text = [&](double number) {
        return QString::number(number / std::pow(10.0, exponent), 'f', decimals).replace('-', "−");
    };
    const QString both = text(value) + " ± " + text(error);
    return withUnit(exponent == 0 ? both : "(" + both + ")×10" + superscript(exponent), unit);
}

QString intervalText(double from, double to, const QString& unit)
{
    // Enough digits to tell the ends apart.
    int digits = 3;
    while (digits < 15 && std::abs(to - from) < std::abs(to) * std::pow(10.0, 1.5 - digits)) {
        ++digits;
    }
    return numberText(from, digits) + " to " + quantityText(to, unit, digits);
}

QString axisTitle(const QString& name, const QString& unit)
{
    return unit.isEmpty() ? name : name + " (" + unit + ")";
}

} // namespace trigon::views
