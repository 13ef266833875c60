#include "correlation/estimators/edge_correction.hpp"
#include "correlation/scenes.hpp"
#include "correlation/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <hwy/targets.h>
#include <omp.h>

namespace trigon::test {
namespace {

using namespace correlation;

class CountsTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup()
    {
        hwy::SetSupportedTargetsForTest(0);
        omp_set_num_threads(omp_get_num_procs());
    }

    void pairsEqualBruteForce() { onEveryTarget(checkPairs, 90, 400); }
    void tripletsEqualBruteForce() { onEveryTarget(checkTriplets, 120, 90); }
    void bitMatricesEqualBruteForce() { onEveryTarget(checkBitMatrices, 12, 300); }

    void multipolesEqualBruteForce() { onEveryTarget(checkMultipoles, 12, 80); }

    void bitMatricesWorkInBands()
    {
        const Sink sink;
        QCOMPARE(checkBands(bits::multiplyOnCpu(sink)), "");
    }

    void bitsSayWhyTheyRunAsDirect()
    {
        const Scene scene(stackedCorners(2).catalogs, Vec3d{12, 12, 12});
        RecordingSink sink;
        const Frame result = solve(tripletsSolver(), stackedCornersJob(scene, "bits"),
                                   scene.folder.path(), Device::Cpu, &sink);
        QCOMPARE(result.at("counts/DDD").at(0), 8.0);
        QVERIFY(result.attributes["algorithm"] == "direct");
        QVERIFY(sink.lines.back().find("a third of the box") != std::string::npos);
    }

    /// With even randoms only RRR's monopole is left, and zeta_ell is (2 ell + 1) NNN / RRR_0.
    void edgeCorrectionHasKnownLimits()
    {
        const Array zeta = correctEdges({std::vector<double>{4, 4, 6, 6}, {2, 1, 2}, ""},
                                        {std::vector<double>{2, 0, 0, 0}, {2, 1, 2}, ""});
        QCOMPARE(zeta.at(0), 2.0);
        QCOMPARE(zeta.at(2), 9.0);
        QVERIFY(std::isnan(zeta.at(1)));
    }

    void oneBinPassesTwoToThe32()
    {
        const Scene scene = stackedCorners(1700);
        const Frame result =
            scene.solve(tripletsSolver(), stackedCornersJob(scene, "bits"), Device::Cpu);
        QCOMPARE(result.at("counts/DDD").values<std::int64_t>()[0], 4'913'000'000);
    }

    void anglesOnTheSkyHaveKnownCounts()
    {
        // The six axes: 12 pairs at right angles, and 3 opposite ones on the closed top edge.
        Scratch folder;
        folder.write("sky.txt", "0 0\n90 0\n180 0\n-90 0\n17 90\n400 -90\n");
        const Frame result =
            solve(pairsSolver(),
                  "mode = 'theta'\ndata.file = 'sky.txt'\nbins.theta.edges = [0, 89, 91, 180]",
                  folder.path());
        QVERIFY(result.at("counts/DD").toDoubles() == (std::vector<double>{0, 12, 3}));
    }

    void emptyCatalogGivesZeros()
    {
        Scene scene(Catalogs(1), Vec3d{12, 12, 12});
        const Frame result =
            scene.solve(tripletsSolver(), stackedCornersJob(scene, "auto"), Device::Cpu);
        QCOMPARE(result.at("counts/DDD").at(0), 0.0);
        QCOMPARE(result.at("norm/DDD").at(0), 0.0);
        QVERIFY(std::isnan(result.at("zeta").at(0)));
    }

private:
    /// Takes the SIMD targets, and one or two threads, in turn.
    static void onEveryTarget(QString (*check)(std::uint64_t, int, Device), int scenes, int points)
    {
        const std::vector<std::int64_t> targets = hwy::SupportedAndGeneratedTargets();
        for (int seed = 0; seed < scenes; ++seed) {
            hwy::SetSupportedTargetsForTest(targets[seed / 4 % targets.size()]);
            omp_set_num_threads(1 + seed / 2 % 2);
            const QString difference = check(seed, points, Device::Cpu);
            QVERIFY2(difference.isEmpty(),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(difference)));
        }
    }
};

const bool registered = registerTest<CountsTest>();

} // namespace
} // namespace trigon::test

#include "counts_test.moc"
