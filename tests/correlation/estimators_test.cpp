#include "correlation/counting/regions.hpp"
#include "correlation/estimators/xi_curve.hpp"
#include "correlation/scenes.hpp"
#include "correlation/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <numbers>

namespace trigon::test {
namespace {

using namespace correlation;

std::vector<TriangleBinning> wideBinnings()
{
    return {{TripletMode::Sqt, {Axis({2, 5}), Axis({0.5, 1.5, 3}), Axis({0, 60, 180})}},
            {TripletMode::Ruv, {Axis({3, 9}), Axis({0.2, 0.6, 1}), Axis({0, 0.5, 1})}},
            {TripletMode::Sides, {Axis({1, 4, 8}), Axis({2, 6, 9}), Axis({3, 7, 12})}}};
}

/// The mean of xi's products over each bin, by throwing random triangles.
std::vector<double> sampledProducts(const TriangleBinning& binning, const XiCurve& xi)
{
    Random random(1);
    std::vector<double> sums(binning.size());
    std::vector<double> weights(binning.size());
    for (int n = 0; n < 3'000'000; ++n) {
        const Sides sides{random.uniform(0, binning.reach()), random.uniform(0, binning.reach()),
                          random.uniform(0, binning.reach())};
        if (2 * std::ranges::max(sides) > sides[0] + sides[1] + sides[2]) {
            continue;
        }
        for (const TriangleCoordinates& entry : entriesOf(binning.mode, sides)) {
            if (const auto bin = binning.find(entry)) {
                weights[binning.indexOf(*bin)] += sides[0] * sides[1] * sides[2];
                sums[binning.indexOf(*bin)] +=
                    sides[0] * sides[1] * sides[2] * xi.partOf(sides).products;
            }
        }
    }
    std::ranges::transform(sums, weights, sums.begin(), std::divides());
    return sums;
}

class EstimatorsTest : public QObject {
    Q_OBJECT
private slots:
    /// With Q = 1, zeta is the mean of the products, so Q_binned is 1 if this mean is right.
    void binnedDenominatorIsTheMeanForAPowerLaw()
    {
        const Axis r = Axis::logarithmic(0.5, 25, 60);
        std::vector<double> powerLaw(r.size());
        for (int bin = 0; bin < r.size(); ++bin) {
            powerLaw[bin] = std::pow(r.centre(bin) / 5, -1.8);
        }
        const XiCurve xi(r, powerLaw);
        for (const TriangleBinning& binning : wideBinnings()) {
            const std::vector<TwoPointPart> means = binMeans(binning, xi, 2e8, Sink());
            const std::vector<double> sampled = sampledProducts(binning, xi);
            for (std::size_t i = 0; i < means.size(); ++i) {
                QCOMPARE(binning.isPossible(binning.binAt(i)), !std::isnan(sampled[i]));
                if (!std::isnan(sampled[i])) {
                    // The sampling is good to some 2%; the quadrature must be to 1e-3 of a finer
                    // one.
                    QCOMPARE_LT(std::abs(sampled[i] / means[i].products - 1), 0.04);
                    const double fine =
                        xi.meanOver(binning.quadrature(binning.binAt(i), 40)).products;
                    QCOMPARE_LT(std::abs(fine / means[i].products - 1), 1e-3);
                }
            }
        }
    }

    void analyticZetaAgreesWithManyRandoms_data()
    {
        QTest::addColumn<QString>("bins");
        QTest::newRow("sqt") << "mode = 'sqt'\nbins.s.edges = [4, 6]\nbins.q.edges = [1, "
                                "2]\nbins.theta.edges = [0, 70, 180]";
        QTest::newRow("ruv") << "mode = 'ruv'\nbins.r.edges = [6, 9]\nbins.u.edges = [0.4, "
                                "1]\nbins.v.edges = [0, 0.5, 1]";
        QTest::newRow("sides") << "mode = 'sides'\nbins.r1.edges = [3, 8]\nbins.r2.edges = [5, "
                                  "10]\nbins.r3.edges = [6, 9, 12]";
    }

    void analyticZetaAgreesWithManyRandoms()
    {
        QFETCH(QString, bins);
        const std::string job =
            bins.toStdString() + "\nbox = 100\ndata = { generate = 'cosmic_web', count = 4000 }\n";
        const Frame analytic = solve(tripletsSolver(), job);
        const Frame counted =
            solve(tripletsSolver(), job + "randoms = { count = 60000, seed = 7, split = 10 }");
        for (std::size_t i = 0; i < 2; ++i) {
            const double rrr = counted.at("weighted/RRR").at(i) / counted.at("norm/RRR").at(0);
            QCOMPARE_LT(std::abs(rrr / analytic.at("analytic_rrr").at(i) - 1), 0.01);
            // From one seed of the randoms to another, zeta scatters by 1%.
            QCOMPARE_LT(std::abs(counted.at("zeta").at(i) / analytic.at("zeta").at(i) - 1), 0.03);
        }
    }

    void normsAndLandySzalayByHand()
    {
        const Scene scene(
            {{{{0, 0, 0}, {1, 0, 0}, {9, 0, 0}}, {1, 2, 3}}, {{{0, 1, 0}, {1, 1, 0}}}},
            std::nullopt);
        const Frame result =
            scene.solve(pairsSolver(), scene.job("mode = 'r'", "r.edges = [0, 2, 3]"), Device::Cpu);
        QCOMPARE(result.at("norm/DD").at(0), 11.0);
        QCOMPARE(result.at("norm/DR").at(0), 12.0);
        QCOMPARE(result.at("xi").at(0), 2.0 / 11 - 2 * 6.0 / 12 + 1);
        QVERIFY(std::isnan(result.at("xi").at(1)));
    }

    void projectionsOfAnEmptyBox()
    {
        // No pair is in range, so xi is -1 everywhere.
        const Scene scene({{{{0, 0, 0}, {6, 6, 6}}}}, Vec3d{12, 12, 12});
        const Frame wedges = scene.solve(
            pairsSolver(),
            scene.job("mode = 'r_mu'\nells = [0, 2]", "r.edges = [1, 2]\nmu.edges = [0, 0.3, 1]"),
            Device::Cpu);
        QCOMPARE(wedges.at("analytic_rr").at(0), 4 * std::numbers::pi / 3 * 7 * 0.3 / 1728);
        QCOMPARE(wedges.at("xi_ell").at(0), -1.0);
        QCOMPARE_LT(std::abs(wedges.at("xi_ell").at(1)), 1e-14);
        const Frame columns = scene.solve(
            pairsSolver(), scene.job("mode = 'rp_pi'", "rp.edges = [1, 2]\npi.edges = [0, 1, 5]"),
            Device::Cpu);
        QCOMPARE(columns.at("wp").at(0), -10.0);
    }

    void jackknifeSamplesAreTheJobWithoutARegion()
    {
        Catalogs catalogs(2);
        Catalogs rest(2);
        Random random(2);
        for (int n = 0; n < 600; ++n) {
            const Vec3d point{random.uniform(0, 9), random.uniform(0, 9), random.uniform(0, 9)};
            const double weight = random.uniform(0.5, 2);
            const int region = static_cast<int>(point.x / 3); // region 3 stays empty
            catalogs[n % 2].regions.push_back(region);
            for (Catalog* catalog : {&catalogs[n % 2], region != 1 ? &rest[n % 2] : nullptr}) {
                if (catalog != nullptr) {
                    catalog->positions.push_back(point);
                    catalog->weights.push_back(weight);
                }
            }
        }
        const std::string bins = "r.edges = [1, 2]\nu.edges = [0, 1]\nv.edges = [0, 0.5, 1]";
        const Scene all(catalogs, std::nullopt);
        const Scene without(rest, std::nullopt);
        const Frame result =
            all.solve(tripletsSolver(), all.job("mode = 'ruv'\njackknife = 4", bins), Device::Cpu);
        const Frame direct =
            without.solve(tripletsSolver(), without.job("mode = 'ruv'", bins), Device::Cpu);
        const Array& samples = result.at("jackknife/zeta");
        QCOMPARE_LT(std::abs(samples.at(2) - direct.at("zeta").at(0)), 1e-12);
        QCOMPARE_LT(std::abs(samples.at(6) - result.at("zeta").at(0)), 1e-12);

        const double mean = (samples.at(0) + samples.at(2) + samples.at(4) + samples.at(6)) / 4;
        double variance = 0;
        for (std::size_t k = 0; k < 4; ++k) {
            variance += 0.75 * std::pow(samples.at(2 * k) - mean, 2);
        }
        QCOMPARE(result.at("jackknife/covariance").at(0), variance);
        QCOMPARE(result.at("errors/zeta").at(0), std::sqrt(variance));
    }

    void madeRegionsHoldEqualCounts()
    {
        Random random(4);
        std::vector<Vec3d> points(700);
        std::ranges::generate(
            points, [&] { return Vec3d{random.normal(), random.uniform(), random.normal()}; });
        const std::vector<std::int32_t> regions = RegionMap(points, 7).regionsOf(points);
        for (int region = 0; region < 7; ++region) {
            QCOMPARE(std::ranges::count(regions, region), 100);
        }
    }

    void badJobsAreRefused()
    {
        const auto pairs = [](const std::string& keys) {
            return solve(pairsSolver(), "data.count = 9\nbox = [10, 10, 4]\n" + keys);
        };
        const std::string wedges = "mode = 'r_mu'\nbins.r.edges = [0, 2]\nbins.mu.edges = [0, 1]\n";
        TRIGON_VERIFY_REFUSED(
            "accepted", pairs("mode = 'rp_pi'\nbins.rp.edges = [0, 5]\nbins.pi.edges = [0, 2]"));
        TRIGON_VERIFY_REFUSED("box: the bins reach 2.1",
                              pairs("mode = 'r'\nbins.r.edges = [0, 2.1]"));
        TRIGON_VERIFY_REFUSED("ells: must all be even", pairs(wedges + "ells = [1]"));
        TRIGON_VERIFY_REFUSED("los: must be", pairs(wedges + "los = 'midpoint'"));
        TRIGON_VERIFY_REFUSED("jackknife: needs randoms", pairs(wedges + "jackknife = 3"));
        const std::string within = wedges + "within = { min = [0, 0, 0], ";
        TRIGON_VERIFY_REFUSED("within: needs randoms", pairs(within + "max = [1, 1, 1] }"));
        TRIGON_VERIFY_REFUSED("within.max: must not be", pairs(within + "max = [1, -1, 1] }"));
        TRIGON_VERIFY_REFUSED("within: give min and max", pairs(within + "radius = 1 }"));
        TRIGON_VERIFY_REFUSED("part: is [k, n]", pairs(wedges + "part = [3, 3]"));
        TRIGON_VERIFY_REFUSED("randoms2: is required",
                              pairs(wedges + "data2.count = 3\nrandoms.count = 3"));
        TRIGON_VERIFY_REFUSED("10000 × 10000 × 10000 bins would need",
                              solve(tripletsSolver(),
                                    "mode = 'ruv'\ndata.file = 'a'\n"
                                    "bins.r = { min = 0, max = 1, count = 10000 }\n"
                                    "bins.u = { min = 0, max = 1, count = 10000 }\n"
                                    "bins.v = { min = 0, max = 1, count = 10000 }"));
    }
};

const bool registered = registerTest<EstimatorsTest>();

} // namespace
} // namespace trigon::test

#include "estimators_test.moc"
