#include "histogram/lab/reduced_q.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::histogram {
namespace {

/// Calls `visit(x, dx)` at the midpoints of equal steps.
template <typename Visit>
void integrate(double from, double to, int steps, Visit visit)
{
    const double step = (to - from) / steps;
    for (int i = 0; step != 0 && i < steps; ++i) {
        visit(from + (i + 0.5) * step, std::abs(step));
    }
}

/// Adds the triangles with these two sides, which have this `weight` per unit of μ, to their row of
/// bins. `cosines` are μ at its edges.
void addRow(const TriangleSet& set, Triangle sides, double weight, std::span<const double> cosines,
            int steps, Expectation* row)
{
    const double xiA = set.xiAt(sides.a);
    const double xiB = set.xiAt(sides.b);
    for (std::size_t bin = 0; bin + 1 < cosines.size(); ++bin) {
        integrate(cosines[bin], cosines[bin + 1], steps, [&](double mu, double step) {
            const double xiC = set.xiAt(Triangle{sides.a, sides.b, mu}.c());
            row[bin].randoms += weight * step;
            row[bin].fromPairs += weight * step * (1 + xiA + xiB + xiC);
            row[bin].perUnitOfQ += weight * step * (xiA * xiB + xiC * (xiA + xiB));
        });
    }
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

/// `triangleAt` clips each bin to the triangles that can be, one coordinate after the other.
std::vector<Expectation> expectations(const TriangleSet& set, Parameterisation way,
                                      const std::vector<Axis>& axes)
{
    const Axis& first = axes[0];
    const Axis& second = axes[1];
    const Axis& third = axes[2];
    const int sideSteps = std::max(2, mostBinsPerAxis / first.size());
    const int angleSteps = std::max(2, mostBinsPerAxis / third.size());
    std::vector<Expectation> bins(first.size() * second.size() * third.size());
    std::vector<double> cosines;
    const auto addPair = [&](double a, double b, double weight, Expectation* row) {
        // Only edges in the third side stand for other angles as a and b change.
        if (way == Parameterisation::Sides || cosines.empty()) {
            cosines.resize(third.edges().size());
            std::ranges::transform(third.edges(), cosines.begin(),
                                   [&](double edge) { return triangleAt(way, {a, b, edge}).mu; });
        }
        addRow(set, {a, b}, set.randomDensity * a * a * b * b * weight, cosines, angleSteps, row);
    };
    for (int i = 0; i < first.size(); ++i) {
        integrate(first.lower(i), first.upper(i), sideSteps, [&](double a, double da) {
            for (int j = 0; j < second.size(); ++j) {
                Expectation* row = &bins[(i * second.size() + j) * third.size()];
                integrate(triangleAt(way, {a, second.lower(j)}).b,
                          triangleAt(way, {a, second.upper(j)}).b, sideSteps,
                          [&](double b, double db) { addPair(a, b, da * db, row); });
            }
        });
    }
    return bins;
}

} // namespace trigon::histogram
