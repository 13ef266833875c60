#include "histogram/lab/reduced_q.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::histogram {
namespace {

struct Span {
    double from = 0;
    double to = 0;
};

/// Calls `visit(x, dx)` at the midpoints of equal steps, unless the span is empty.
template <typename Visit>
void integrate(Span span, int steps, Visit visit)
{
    const double step = (span.to - span.from) / steps;
    for (int i = 0; step > 0 && i < steps; ++i) {
        visit(span.from + (i + 0.5) * step, step);
    }
}

/// The lab's triangles in a bin of s, q and μ, as nested limits of a, b and μ.
struct AngleBin {
    Span s, q, mu;

    [[nodiscard]] Span aSpan() const { return s; }
    [[nodiscard]] Span bSpan(double a) const { return {a * q.from, a * q.to}; }
    [[nodiscard]] Span muSpan(double /*a*/, double /*b*/) const { return mu; }
};

/// The same in a bin of three sides, where b / a must be in range and b - a <= c <= b + a. The
/// limits are exact, so that no sliver of a bin is missed.
struct SidesBin {
    static constexpr double least = ratioRange[0];
    static constexpr double most = ratioRange[1];
    Span a, b, c;

    [[nodiscard]] Span aSpan() const
    {
        return {
            std::max({a.from, b.from / most, b.from - c.to, c.from - b.to, c.from / (most + 1)}),
            std::min({a.to, b.to / least, c.to / (least - 1)})};
    }
    [[nodiscard]] Span bSpan(double side) const
    {
        return {std::max({b.from, least * side, c.from - side}),
                std::min({b.to, most * side, c.to + side})};
    }
    [[nodiscard]] Span muSpan(double first, double second) const
    {
        return {triangleAt(Parameterisation::Sides, {first, second, c.to}).mu,
                triangleAt(Parameterisation::Sides, {first, second, c.from}).mu};
    }
};

template <typename Bin>
Expectation expectationOf(const Bin& bin, const TriangleSet& set, int sideSteps, int angleSteps)
{
    Expectation sum;
    integrate(bin.aSpan(), sideSteps, [&](double a, double da) {
        const double xiA = set.xiAt(a);
        integrate(bin.bSpan(a), sideSteps, [&](double b, double db) {
            const double xiB = set.xiAt(b);
            integrate(bin.muSpan(a, b), angleSteps, [&](double mu, double dMu) {
                const double xiC = set.xiAt(Triangle{a, b, mu}.c());
                const double randoms = set.randomDensity * a * a * b * b * da * db * dMu;
                sum.randoms += randoms;
                sum.fromPairs += randoms * (1 + xiA + xiB + xiC);
                sum.perUnitOfQ += randoms * (xiA * xiB + xiC * (xiA + xiB));
            });
        });
    });
    return sum;
}

std::vector<Span> spansOf(const Axis& axis)
{
    std::vector<Span> spans(axis.size());
    for (int bin = 0; bin < axis.size(); ++bin) {
        spans[bin] = {axis.lower(bin), axis.upper(bin)};
    }
    return spans;
}

} // namespace

double Expectation::q(double count) const
{
    return perUnitOfQ > 0 ? (count - fromPairs) / perUnitOfQ : NAN;
}

double Expectation::error(double count) const
{
    return perUnitOfQ > 0 ? std::sqrt(std::max(count, 1.0)) / perUnitOfQ : NAN;
}

std::vector<Expectation> expectations(const TriangleSet& set, Parameterisation way,
                                      const std::vector<Axis>& axes)
{
    const int sideSteps = std::max(2, mostBinsPerAxis / axes[0].size());
    const int angleSteps = std::max(2, mostBinsPerAxis / axes[2].size());
    std::vector<Span> thirds = spansOf(axes[2]);
    if (way == Parameterisation::Angle) {
        for (Span& span : thirds) {
            span = {triangleAt(way, {0, 0, span.to}).mu, triangleAt(way, {0, 0, span.from}).mu};
        }
    }
    const std::vector<Span> firsts = spansOf(axes[0]);
    const std::vector<Span> seconds = spansOf(axes[1]);
    std::vector<Expectation> bins(firsts.size() * seconds.size() * thirds.size());
#pragma omp parallel for schedule(dynamic, 16)
    for (std::size_t row = 0; row < firsts.size() * seconds.size(); ++row) {
        const Span first = firsts[row / seconds.size()];
        const Span second = seconds[row % seconds.size()];
        for (std::size_t bin = row * thirds.size(); const Span third : thirds) {
            bins[bin++] =
                way == Parameterisation::Sides
                    ? expectationOf(SidesBin{first, second, third}, set, sideSteps, angleSteps)
                    : expectationOf(AngleBin{first, second, third}, set, sideSteps, angleSteps);
        }
    }
    return bins;
}

} // namespace trigon::histogram
