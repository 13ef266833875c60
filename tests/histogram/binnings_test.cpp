#include "core/random.hpp"
#include "histogram/lab/reduced_q.hpp"
#include "histogram/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <cmath>
#include <numeric>

namespace trigon::test {
namespace {

using namespace histogram;

constexpr std::array allWays{Parameterisation::Angle, Parameterisation::Cosine,
                             Parameterisation::Sides};

double sumOf(const Array& array)
{
    const std::vector<double> numbers = array.toDoubles();
    return std::reduce(numbers.begin(), numbers.end());
}

/// Triangles of the lab's range with the density a² b² da db dμ, as uniform points make them.
std::vector<Triangle> uniformTriangles(std::size_t count)
{
    Random random(3);
    std::vector<Triangle> triangles;
    while (triangles.size() < count) {
        const double a = std::cbrt(random.uniform(27, 125));
        const double b = std::cbrt(random.uniform(0, std::pow(12.5, 3)));
        if (b >= 1.5 * a && b < 2.5 * a) {
            triangles.push_back({a, b, random.uniform(-1, 1)});
        }
    }
    return triangles;
}

class BinningsTest : public QObject {
    Q_OBJECT
private slots:
    void coordinatesOfARightTriangle()
    {
        const Triangle right{3, 6, 0};
        QCOMPARE(coordinatesOf(Parameterisation::Angle, right), (Coordinates{3, 2, 90}));
        QCOMPARE(coordinatesOf(Parameterisation::Sides, right)[2], std::sqrt(45));
        for (const Parameterisation way : allWays) {
            const Triangle back = triangleAt(way, coordinatesOf(way, {4, 7, 0.3}));
            QCOMPARE_LT(std::abs(back.b - 7) + std::abs(back.mu - 0.3), 1e-12);
        }
    }

    void offsetAndSpacingMoveOnlyInnerEdges()
    {
        QCOMPARE((ShapeBins{.count = 3, .offset = 0.5}.axes()[2].edges()),
                 (std::vector<double>{0, 90, 150, 180}));
        const Axis widening = ShapeBins{.count = 4, .spacing = 1}.axes()[2];
        QCOMPARE(widening.max(), 180);
        QCOMPARE(widening.width(3) / widening.width(2), std::exp(0.75));
    }

    void uniformPointsFillEachBinAsExpected()
    {
        // The integral of a² b² da db dμ over the lab's range.
        const double volume = 2 * (std::pow(2.5, 3) - std::pow(1.5, 3)) / 3 * (15625 - 729) / 6;
        const TriangleSet set{uniformTriangles(400'000), 400'000 / volume, std::vector(40, 2.0)};
        for (const Parameterisation way : allWays) {
            const std::vector<Axis> axes = ShapeBins{way, 5, 0.3, -0.4}.axes();
            std::vector<double> counts(125);
            for (const Triangle& triangle : set.triangles) {
                const auto [x, y, z] = coordinatesOf(way, triangle);
                ++counts[25 * *axes[0].find(x) + 5 * *axes[1].find(y) + *axes[2].find(z)];
            }
            for (std::size_t bin = 0; const Expectation& expected : expectations(set, way, axes)) {
                QCOMPARE_LE(std::abs(counts[bin++] - expected.randoms),
                            4 * std::sqrt(expected.randoms) + 3);
                // With ξ = 2 everywhere, Q = 1 takes 1 + 3 ξ + 3 ξ² times the randoms.
                QVERIFY(expected.randoms == 0 ||
                        std::abs(expected.q(19 * expected.randoms) - 1) < 1e-9);
            }
        }
    }

    void bothBinningsHoldEveryTriangle()
    {
        const Frame result =
            solve(binningsSolver(), "triangles.count = 100000\n"
                                    "left = { count = 1, offset = -0.5 }\n"
                                    "right = { parameterisation = 'sides', spacing = 1 }");
        QCOMPARE_GE(result.at("triangles").at(0), 100'000);
        QCOMPARE(sumOf(result.at("left/counts")), result.at("triangles").at(0));
        QCOMPARE(sumOf(result.at("right/counts")), result.at("triangles").at(0));
        QCOMPARE(result.at("right/bytes").at(0), 4 * 15 * 15 * 15);

        // Noise grows as the root of the number of bins, and the U needs several of them.
        const auto at = [&](const char* curve, double count) {
            const std::vector<double> counts = result.at("resolution/count").toDoubles();
            return result.at(curve).at(std::ranges::find(counts, count) - counts.begin());
        };
        QCOMPARE_LT(
            std::abs(at("resolution/noise", 12) / at("resolution/noise", 6) / std::sqrt(8) - 1),
            0.15);
        QCOMPARE_LT(at("resolution/depth", 3), 0.6 * at("resolution/depth", 16));
        TRIGON_VERIFY_REFUSED("left.count", solve(binningsSolver(), "left.count = 49"));
    }
};

const bool registered = registerTest<BinningsTest>();

} // namespace
} // namespace trigon::test

#include "binnings_test.moc"
