#include "core/random.hpp"
#include "nbody/analysis/friends.hpp"
#include "nbody/reference.hpp"
#include "nbody/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

#include <numbers>

namespace trigon::test {
namespace {

using namespace nbody;

/// The mean of L³|δ|² over the modes with 1 ≤ n² ≤ 3.
double longestPower(const Cloud& cloud)
{
    double sum = 0;
    for (const double x : {-1, 0, 1}) {
        for (const double y : {-1, 0, 1}) {
            for (const double z : {-1, 0, 1}) {
                sum += std::norm(densityMode(cloud, {x, y, z}));
            }
        }
    }
    return std::pow(cloud.box, 3) * (sum - 1) / 26;
}

class AnalysisTest : public QObject {
    Q_OBJECT
private slots:
    void everyAssignmentApproachesTheDirectSum()
    {
        const Cloud cloud = clumpyCloud(500);
        const double expected = longestPower(cloud);
        for (const auto& [assignment, tolerance] :
             {std::pair{"ngp", 1e-2}, {"cic", 1e-3}, {"tsc", 2e-5}, {"pcs", 3e-6}}) {
            const Frame result =
                cloud.solve(powerSolver(),
                            fmt::format("power = {{ mesh = 33, assignment = '{}', k = {{ edges = "
                                        "[0, 0.2, 0.6] }} }}",
                                        assignment));
            QVERIFY(result.at("power/modes").toDoubles() == (std::vector<double>{0, 26}));
            QVERIFY(std::isnan(result.at("power/power").at(0)));
            QCOMPARE_LT(std::abs(result.at("power/power").at(1) / expected - 1), tolerance);
        }
    }

    void oneParticleIsPureShotNoise()
    {
        Cloud cloud{2 * std::numbers::pi};
        cloud.add({0, 0, 0});
        const Frame result = cloud.solve(
            powerSolver(), "power = { mesh = 8, assignment = 'cic', interlace = false, "
                           "subtract_shot_noise = true, k = { edges = [1, 1.1, 2, 100] } }");
        const double volume = std::pow(cloud.box, 3);
        const double window = std::sin(std::numbers::pi / 8) / (std::numbers::pi / 8);
        QCOMPARE(result.at("power/shot_noise").at(0), volume);
        // Modes on an edge belong to the bin above, and Nyquist's are left out.
        QVERIFY(result.at("power/modes").toDoubles() == (std::vector<double>{6, 20, 316}));
        QCOMPARE_LT(std::abs(result.at("power/power").at(0) / volume + 1 - std::pow(window, -4)),
                    1e-6);
    }

    void groupsAreThoseOfAllPairs()
    {
        for (const double length : {0.05, 0.2, 0.9}) {
            const Cloud cloud = clumpyCloud(1728, 7);
            const Frame result = cloud.solve(
                halosSolver(),
                fmt::format("halos = {{ linking_length = {}, min_members = 1 }}", length));
            const std::vector<std::size_t> lowest = lowestFriends(cloud, length * cloud.box / 12);
            const auto halo = result.at("halos/member_of").values<std::int32_t>();
            const auto counts = result.at("halos/count").values<std::int64_t>();
            for (std::size_t i = 0; i < cloud.size(); ++i) {
                QCOMPARE(halo[i], halo[lowest[i]]);
                QCOMPARE(counts[halo[i]], std::ranges::count(lowest, lowest[i]));
            }
            QVERIFY(std::ranges::is_sorted(counts, std::greater()));
        }
    }

    void aLongGroupIsUnwrappedAlongItsLinks()
    {
        Cloud cloud;
        for (int i = 0; i < 4; ++i) { // two pairs, which tie
            cloud.add({i < 2 ? 9.0 : 3.0, 15 + 0.1 * i, 3});
        }
        for (int i = 0; i < 121; ++i) { // a diagonal that is longer than the box along x
            cloud.add({12 + 0.2 * i, 1 + 0.05 * i, 10}, 2e10, {1.0 * i, 0, -7});
        }
        const Frame result = cloud.solve(
            halosSolver(),
            "halos = { linking_length = 0.1, min_members = 2, thresholds = [2, 3, 500] }");
        QVERIFY(result.at("halos/count").toDoubles() == (std::vector<double>{121, 2, 2}));
        QCOMPARE_LT(relativeError(result.at("halos/x").toDoubles(), {4, 9, 3}), 1e-8);
        QCOMPARE_LT(std::abs(result.at("halos/vx").at(0) - 60), 1e-4);
        QCOMPARE_LT(std::abs(result.at("halos/mass").at(0) / 242e10 - 1), 1e-7);
        QVERIFY(result.at("halos/number_above").toDoubles() == (std::vector<double>{3, 1, 0}));
        QCOMPARE_LT(
            relativeError(result.at("halos/fraction_above").toDoubles(), {1, 242.0 / 246, 0}),
            1e-7);
        QCOMPARE(result.attributes["halos/box"].number(), 20.0);
    }

    /// It is listed out of order, and goes nearly twice round the box without touching itself.
    void aThickFilamentIsUnwrappedMemberByMember()
    {
        Random random(6);
        std::vector<Vec3d> places(5000);
        std::ranges::generate(places, [&] {
            const Vec3d across{random.uniform(), random.uniform(), random.uniform()};
            return random.uniform() * Vec3d{8e9, -3e9, 1e9} + 5e7 * across;
        });
        std::vector<Body> members(places.size());
        std::ranges::transform(places, members.begin(),
                               [](Vec3d place) { return Body{moved({}, place), 1}; });
        const std::vector<Vec3d> offsets = unwrapGroup(members, 8e7);
        for (std::size_t i = 0; i < places.size(); ++i) {
            const Vec3d error = offsets[i] - (places[i] - places.front());
            QCOMPARE_LE(dot(error, error), 3); // whole ticks
        }
    }

    void noHaloGivesEmptyColumns()
    {
        const Frame result = clumpyCloud(10).solve(halosSolver(), "");
        QCOMPARE(result.at("halos/x").size(), 0U);
        QVERIFY(result.at("halos/member_of").toDoubles() == std::vector<double>(10, -1));
    }
};

const bool registered = registerTest<AnalysisTest>();

} // namespace
} // namespace trigon::test

#include "analysis_test.moc"
