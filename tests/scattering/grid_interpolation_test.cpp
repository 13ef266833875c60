#include "core/random.hpp"
#include "scattering/product.hpp"
#include "scattering/samples.hpp"
#include "scattering/solvers.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <hwy/targets.h>

namespace trigon::test {
namespace {

using namespace scattering;

std::string grid(std::array<int, 3> counts, double loss = 0)
{
    return fmt::format("[grid]\nqx = {{ min = -0.3, max = 0.3, count = {} }}\n"
                       "qy = {{ min = -1, max = 1, count = {} }}\n"
                       "qz = {{ min = -0.4, max = 1.2, count = {} }}\nqz_imag = {}",
                       counts[0], counts[1], counts[2], loss);
}

class GridInterpolationTest : public QObject {
    Q_OBJECT

    Scratch scratch_;

private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void fineGridsAgreeWithTheDirectSum_data()
    {
        QTest::addColumn<QString>("keys");
        const auto add = [](const char* name, const std::string& keys) {
            QTest::newRow(name) << QString::fromStdString(keys);
        };
        add("plane", grid({1, 201, 150}));
        add("complex", grid({3, 201, 150}, 0.05));
        add("along qx alone", grid({900, 2, 3}));
        add("centroid through q = 0", "method = 'centroid'\n" + grid({1, 301, 202}));
        add("centroid through q.q = 0", "method = 'centroid'\n" + grid({1, 301, 202}, 0.1));
    }

    void fineGridsAgreeWithTheDirectSum()
    {
        QFETCH(const QString, keys);
        scratch_.write("ball.obj", objText({ballMesh(3)}));
        const std::string job = "shape = { type = 'mesh', file = 'ball.obj' }\n"
                                "rotation = [20, 30, 40]\nposition = [300, -40, 5]\n" +
                                keys.toStdString();
        const Frame result = solve(formFactorSolver(), job, scratch_.path());
        QCOMPARE(result.attributes["evaluation"].text(), "band-limited");
        QCOMPARE_LT(formFactorError(formFactors(job, scratch_.path()),
                                    formFactors("evaluation = 'direct'\n" + job, scratch_.path())),
                    0.2);
    }

    void coarseGridsAreSummedDirectly()
    {
        scratch_.write("ball.obj", objText({ballMesh(2)}));
        const Frame result = solve(
            formFactorSolver(),
            "shape = { type = 'mesh', file = 'ball.obj' }\n" + grid({2, 40, 40}), scratch_.path());
        QCOMPARE(result.attributes["evaluation"].text(), "direct");
    }

    void productsOfAnyShapeAreExactOnEveryInstructionSet()
    {
        Random random(1);
        for (const std::int64_t simd : hwy::SupportedAndGeneratedTargets()) {
            hwy::SetSupportedTargetsForTest(simd);
            for (int columns = 1; columns < 60; ++columns) {
                const int rows = 1 + columns % 9;
                const int depth = 1 + columns % 5;
                std::vector<double> a(rows * depth);
                std::vector<double> b(depth * columns);
                std::ranges::generate(a, [&] { return random.below(100); });
                std::ranges::generate(b, [&] { return random.below(100); });
                std::vector<double> expected(rows * columns);
                for (int i = 0; i < rows * columns; ++i) {
                    for (int k = 0; k < depth; ++k) {
                        expected[i] += a[i / columns * depth + k] * b[k * columns + i % columns];
                    }
                }
                std::vector<double> found(expected.size());
                multiply({a.data(), b.data(), found.data(), rows, depth, columns});
                QCOMPARE(found, expected);
            }
        }
    }
};

const bool registered = registerTest<GridInterpolationTest>();

} // namespace
} // namespace trigon::test

#include "grid_interpolation_test.moc"
