#include "correlation/scenes.hpp"
#include "correlation/solvers.hpp"
#include "device/gpu.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

using namespace correlation;

class GpuCountsTest : public QObject {
    Q_OBJECT
private slots:
    void pairsEqualBruteForce() { onScenes(checkPairs, 90, 1500); }
    void tripletsEqualBruteForce() { onScenes(checkTriplets, 120, 130); }
    void bitMatricesEqualBruteForce() { onScenes(checkBitMatrices, 12, 300); }

    void multipolesEqualBruteForce() { onScenes(checkMultipoles, 12, 200); }

    void bitMatricesWorkInBands()
    {
        if constexpr (withCuda) {
            QCOMPARE(checkBands(bits::multiplyOnGpu(true)), "");
            QCOMPARE(checkBands(bits::multiplyOnGpu(false)), "");
        }
    }

    /// Lists long enough for whole tiles, and histograms both within and beyond shared memory.
    void largeCountsEqualTheCpus_data() { addModes({6, 44}); }

    void largeCountsEqualTheCpus()
    {
        QFETCH(QString, keys);
        QFETCH(QString, bins);
        for (int seed = 0; seed < 4; ++seed) {
            const Scene scene(seed, 5000, seed % 2 == 0);
            QCOMPARE(differenceFromCpu(scene, keys, bins), "");
        }
    }

    /// More regions than a word has bits, several of them round each pivot. Only a part keeps the
    /// samples' sums.
    void jackknifeSamplesEqualTheCpus_data() { addModes({5}); }

    void jackknifeSamplesEqualTheCpus()
    {
        QFETCH(QString, keys);
        QFETCH(QString, bins);
        Random random(1);
        for (const bool weighted : {false, true}) {
            Catalogs catalogs(2);
            for (Catalog& catalog : catalogs) {
                while (catalog.size() < 2500) {
                    catalog.positions.push_back(
                        {random.uniform(0, 14), random.uniform(0, 12), random.uniform(0, 12)});
                    catalog.weights.resize(weighted ? catalog.size() : 0, random.uniform(0.5, 1.5));
                }
            }
            const Scene scene(catalogs, weighted ? std::optional(Vec3d{14, 12, 12}) : std::nullopt);
            const QString regions = weighted ? "\njackknife = 3" : "\njackknife = 35";
            QCOMPARE(differenceFromCpu(scene, keys + regions + "\npart = [0, 1]", bins), "");
        }
    }

    void jackknifePairsEqualTheCpus()
    {
        const QString common = "box = 100\ndata.count = 30000\nrandoms = { count = 40000, seed = 2 "
                               "}\njackknife = 35\n";
        for (const QString keys :
             {"mode = 'r'\nbins.r = %1", "mode = 'rp_pi'\nbins.rp = %1\nbins.pi = %1"}) {
            const std::string job =
                (common + keys.arg("{ min = 0, max = 12, count = 6 }")).toStdString();
            QCOMPARE(firstDifference(solve(pairsSolver(), job, {}, Device::Cuda),
                                     solve(pairsSolver(), job, {}, Device::Cpu)),
                     "");
        }
    }

    void oneBinPassesTwoToThe32()
    {
        // Enough for every block's 32-bit counter to wrap, were it never emptied.
        const Scene scene = stackedCorners(9000);
        for (const char* algorithm : {"direct", "bits"}) {
            const Frame result =
                scene.solve(tripletsSolver(), stackedCornersJob(scene, algorithm), Device::Cuda);
            QCOMPARE(result.at("counts/DDD").values<std::int64_t>()[0], 729'000'000'000);
        }
    }

    /// Fixed-point sums overflow here, and meet weights too light for them. With an outlier, the
    /// sums are doubles.
    void weightedSumsKeepTheirDigits()
    {
        constexpr int stack = 840;
        constexpr std::array weights{1.7, -0.6, 1.1, 0.0, 1e-7, 1.3, 1.9};
        for (const double outlier : {1.0, 500.0}) {
            Catalogs catalogs = stackedCorners(stack).catalogs;
            std::array<double, 3> sums{};
            for (int n = 0; n < 3 * stack; ++n) {
                catalogs[0].weights.push_back(n == 0 ? outlier : weights.at(n % weights.size()));
                sums.at(n / stack) += catalogs[0].weights.back();
            }
            const Scene scene(catalogs, std::nullopt);
            const Frame result =
                scene.solve(tripletsSolver(), stackedCornersJob(scene, "direct"), Device::Cuda);
            const double ratio = result.at("weighted/DDD").at(0) / (sums[0] * sums[1] * sums[2]);
            QCOMPARE_LT(std::abs(ratio - 1), 1e-11);
        }
    }

private:
    /// A row for each way of counting, with each of these numbers of bins on an axis.
    static void addModes(std::initializer_list<int> sizes)
    {
        QTest::addColumn<QString>("keys");
        QTest::addColumn<QString>("bins");
        const auto axis = [](const char* name, double min, double max, int count) {
            return QString("%1 = { min = %2, max = %3, count = %4 }\n")
                .arg(name)
                .arg(min)
                .arg(max)
                .arg(count);
        };
        for (const int n : sizes) {
            const QString sides = axis("r1", 0, 4, n) + axis("r2", 0, 4, n);
            QTest::addRow("sqt %d", n)
                << "mode = 'sqt'"
                << axis("s", 0, 2, n) + axis("q", 0.9, 2, n) + axis("theta", 0, 180, n);
            QTest::addRow("ruv %d", n)
                << "mode = 'ruv'" << axis("r", 1, 3, n) + axis("u", 0, 1, n) + axis("v", 0, 1, n);
            QTest::addRow("sides %d", n)
                << "mode = 'sides'\nalgorithm = 'direct'" << sides + axis("r3", 1, 6, n);
            QTest::addRow("equal %d", n)
                << "mode = 'sides'\nalgorithm = 'direct'" << sides + axis("r3", 0, 4, n);
            QTest::addRow("bits %d", n)
                << "mode = 'sides'\nalgorithm = 'bits'" << sides + axis("r3", 0, 4, n);
        }
    }

    /// Among the counts and sums of a triplet job.
    static QString differenceFromCpu(const Scene& scene, const QString& keys, const QString& bins)
    {
        const std::string job = scene.job(keys.toStdString(), bins.toStdString());
        // With many bins to a tile, the CPU's bit matrices would take minutes.
        const QString direct = QString::fromStdString(job).replace("'bits'", "'direct'");
        Frame expected = scene.solve(tripletsSolver(), direct.toStdString(), Device::Cpu);
        std::erase_if(expected.arrays, [](const auto& entry) {
            return !entry.first.starts_with("counts") &&
                   entry.first.find("weighted/") == std::string::npos;
        });
        return firstDifference(scene.solve(tripletsSolver(), job, Device::Cuda), expected);
    }

    static void onScenes(QString (*check)(std::uint64_t, int, Device), int scenes, int points)
    {
        for (int seed = 0; seed < scenes; ++seed) {
            const QString difference = check(seed, points, Device::Cuda);
            QVERIFY2(difference.isEmpty(),
                     qPrintable(QString("seed %1: %2").arg(seed).arg(difference)));
        }
    }
};

const bool registered = registerTest<GpuCountsTest>();

} // namespace
} // namespace trigon::test

#include "gpu_counts_test.moc"
