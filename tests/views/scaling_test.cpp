#include "core/random.hpp"
#include "support/registry.hpp"
#include "views/colour_scale.hpp"
#include "views/number_text.hpp"
#include "views/theme.hpp"

#include <QTest>

#include <cmath>
#include <numeric>

namespace trigon::test {
namespace {

using namespace views;

QString labelsOf(const std::vector<Tick>& ticks)
{
    QStringList labels;
    for (const Tick& tick : ticks) {
        labels << tick.label;
    }
    labels.removeAll(QString());
    return labels.join(' ');
}

/// As WCAG 2 defines it.
double contrast(const QColor& a, const QColor& b)
{
    const auto luminance = [](const QColor& colour) {
        const auto linear = [](double c) {
            return c <= 0.04045 ? c / 12.92 : std::pow((c + 0.055) / 1.055, 2.4);
        };
        return 0.2126 * linear(colour.redF()) + 0.7152 * linear(colour.greenF()) +
               0.0722 * linear(colour.blueF());
    };
    const double ratio = (luminance(a) + 0.05) / (luminance(b) + 0.05);
    return std::max(ratio, 1 / ratio);
}

class ScalingTest : public QObject {
    Q_OBJECT
private slots:
    void printsNumbers()
    {
        QCOMPARE(numberText(-0.25), "−0.25");
        QCOMPARE(numberText(18204), "18204");
        QCOMPARE(numberText(1.2e-7), "1.2×10⁻⁷");
        QCOMPARE(numberText(999999.9), "10⁶");
        QCOMPARE(numberText(NAN), "undefined");
        QCOMPARE(intervalText(1000.25, 1000.5, "deg"), "1000.25 to 1000.5°");
    }

    void roundsAValueAsItsErrorAllows()
    {
        QCOMPARE(measuredText(-1.268, 0.7), "−1.27 ± 0.70");
        QCOMPARE(measuredText(-0.0809, 0.0394, "Mpc/h"), "−0.081 ± 0.039 Mpc/h");
        QCOMPARE(measuredText(2.34567, 0.0996), "2.35 ± 0.10");
        QCOMPARE(measuredText(18204.4, 135.2), "18204 ± 135");
        QCOMPARE(measuredText(1.234e-7, 5.1e-9), "(1.234 ± 0.051)×10⁻⁷");
        QCOMPARE(measuredText(0.25, NAN), "0.25");
        QCOMPARE(measuredText(0, 0), "0");
    }

    void choosesRoundTicks()
    {
        QCOMPARE(labelsOf(Scaling(Scale::Linear, {-0.1, 0.31}).ticks(5)), "−0.1 0 0.1 0.2 0.3");
        QCOMPARE(labelsOf(Scaling(Scale::Linear, {0, 180}).ticks(4, true)), "0 45 90 135 180");
        QCOMPARE(labelsOf(Scaling(Scale::Log, {2, 30}).ticks(5)), "2 5 10 20");
        QCOMPARE(labelsOf(Scaling(Scale::Log, {1e-6, 1e6}).ticks(4)), "10⁻⁶ 0.001 1 1000 10⁶");
        QCOMPARE(labelsOf(Scaling(Scale::Log, {4, 5000}).ticks(2)), "10 100 1000");
        QCOMPARE(labelsOf(Scaling(Scale::Symlog, {-50, 50}).ticks(6)), "−10 −1 0 1 10");
    }

    void anyRangeGivesTicksAndAnInverse()
    {
        Random random(1);
        for (int trial = 0; trial < 3000; ++trial) {
            const double from = random.normal() * std::pow(10.0, random.uniform(-40, 40));
            const double span =
                trial % 7 == 0 ? 0 : std::abs(from) * std::pow(10.0, random.uniform(-8, 8));
            const Scaling scaling(static_cast<Scale>(trial % 3), {from, from + span});
            QVERIFY(std::abs(scaling.share(scaling.value(0.3)) - 0.3) < 1e-4);
            const std::vector<Tick> ticks = scaling.ticks(6);
            QVERIFY(ticks.size() >= 2 && ticks.size() < 70);
            QVERIFY(scaling.share(ticks.front().value) > -1e-3 &&
                    scaling.share(ticks.back().value) < 1.001);
        }
    }

    void fitsColourLimits()
    {
        std::vector<double> values(101);
        std::iota(values.begin(), values.end(), -20.0);
        values.push_back(NAN);
        const auto limits = [&](const ColourStyle& style) {
            return ColourScale(style, Array(values)).scaling().range();
        };
        QCOMPARE(limits({}), (Range{-20, 80}));
        QCOMPARE(limits({.clipped = 0.05}), (Range{-15, 75}));
        QCOMPARE(limits({.scale = Scale::Log}), (Range{1, 80}));
        QCOMPARE(limits({.map = ColourMap::Diverging}), (Range{-80, 80}));
        QCOMPARE(limits({.limits = Range{2, 3}}), (Range{2, 3}));
        QCOMPARE(QColor(ColourScale({}, Array(values)).colour(1e9)), QColor(0xfde725));
    }

    void textIsLegibleInBothThemes()
    {
        for (const Theme& theme : {lightTheme(), darkTheme()}) {
            for (const QColor& ink : {theme.text, theme.mutedText, theme.accent, theme.success,
                                      theme.warning, theme.error}) {
                QCOMPARE_GE(contrast(ink, theme.window), 4.5);
                QCOMPARE_GE(contrast(ink, theme.surface), 4.5);
            }
            QCOMPARE_GE(contrast(theme.onAccent, theme.accent), 4.5);
        }
    }
};

const bool registered = registerTest<ScalingTest>();

} // namespace
} // namespace trigon::test

#include "scaling_test.moc"
