#include "core/random.hpp"
#include "nbody/gravity/gravity.hpp"
#include "nbody/reference.hpp"
#include "nbody/solvers.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"

namespace trigon::test {
namespace {

using namespace nbody;

double errorOf(const Cloud& cloud, const std::vector<Vec3d>& ewald, const std::string& gravity)
{
    const Frame result = cloud.solve(forcesSolver(), "gravity = { " + gravity + " }");
    return relativeError(vectorsOf(result.at("acceleration")), ewald);
}

class ForceTest : public QObject {
    Q_OBJECT
private slots:
    void bothAccuraciesHoldAgainstEwald()
    {
        const Cloud cloud = clumpyCloud(1500);
        const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 0.02);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.02"), 5e-3);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.02, accuracy = 'high'"), 2e-4);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.02, mesh = 45, group_size = 500"), 5e-3);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.02, mesh = 12, cutoff_cells = 6"), 5e-3);
    }

    void softeningMayOutreachTheCutoff()
    {
        const Cloud cloud = clumpyCloud(200);
        const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 2);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 2"), 5e-3);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 2, accuracy = 'high'"), 2e-4);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 2, accuracy = 'high', cutoff_cells = 14"),
                    2e-4);
    }

    void aLonePairIsRightAtEveryDistance()
    {
        for (const double distance : {0.01, 0.2, 1.0, 2.5, 4.0, 6.0, 9.0}) {
            Cloud cloud;
            cloud.add({19.9, 3.1, 7.7});
            cloud.add(cloud.positions[0] + distance * Vec3d{0.8, 0.48, 0.36}, 3e10);
            const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 0.1);
            QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.1"), 5e-3);
            QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.1, accuracy = 'high'"), 2e-4);
        }
    }

    /// Neighbours' pulls nearly cancel here, as at the start of a run.
    void aBarelyDisturbedLatticeIsRight()
    {
        Cloud cloud;
        Random random(2);
        for (std::uint32_t row = 0; row < 1000; ++row) {
            const Vec3d site = 2.0 * converted<double>(siteOf(row, 10));
            cloud.add(site + 0.05 * Vec3d{random.normal(), random.normal(), random.normal()});
        }
        const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 0.05);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.05"), 5e-3);
        QCOMPARE_LT(errorOf(cloud, ewald, "softening = 0.05, accuracy = 'high'"), 2e-4);
    }

    void manyCoincidentParticlesPullAsOne()
    {
        Cloud cloud;
        cloud.add({1, 1, 1});
        for (int i = 0; i < 100; ++i) {
            cloud.add({2, 1, 1});
        }
        QCOMPARE_LT(errorOf(cloud, ewaldAccelerations(cloud, 0.1), "softening = 0"), 5e-3);
    }

    void everyReportsRowsInIdOrder()
    {
        const Cloud cloud = clumpyCloud(100);
        const Frame all = cloud.solve(forcesSolver(), "");
        const Frame some = cloud.solve(forcesSolver(), "every = 33");
        QCOMPARE(some.at("id").size(), 4U);
        QCOMPARE(some.at("id").values<std::uint64_t>()[3], 1 + 99 * (UINT64_MAX / 100));
        QVERIFY(vectorsOf(some.at("direction"))[2] == vectorsOf(all.at("direction"))[66]);
    }

    void activeParticlesGetTheForcesOfAFullCalculation()
    {
        const Cloud cloud = clumpyCloud(3000);
        const std::vector<Body> bodies = bodiesOf(cloud);
        std::vector<std::uint8_t> rungs;
        rungs.reserve(cloud.size());
        for (const Vec3d& position : cloud.positions) {
            rungs.push_back(position.x < 0.3 && position.y < 0.3 ? 2 : 1);
        }
        const Sink sink;
        Team team(Device::Cpu, sink);
        const Box box{cloud.box, cloud.size(), 1e10};
        ShortRange pairs(ForceSplit({.cutoffCells = 4, .openingAngle = 0}, box, Device::Cpu), box,
                         team);
        const auto accelerate = [&](int lowestRung) {
            std::vector<Vec3f> accelerations(bodies.size());
            pairs.accelerateActive({Device::Cpu, bodies}, {rungs.data(), lowestRung},
                                   accelerations.data());
            std::vector<Vec3d> active;
            for (std::size_t i = 0; i < bodies.size(); ++i) {
                const bool counts = rungs[i] == 2 || lowestRung == 2;
                active.push_back(counts ? converted<double>(accelerations[i]) : Vec3d{});
            }
            return active;
        };
        const std::vector<Vec3d> full = accelerate(0);
        QCOMPARE_LT(relativeError(accelerate(2), full), 1e-5);
        QCOMPARE_LT(pairs.tree().bodies().size(), bodies.size() / 2);
    }

    void refusesWhatCannotWork()
    {
        const Cloud cloud = clumpyCloud(10);
        TRIGON_VERIFY_REFUSED(
            "cutoff_cells: reaches beyond half",
            cloud.solve(forcesSolver(), "gravity = { mesh = 8, cutoff_cells = 5 }"));
        TRIGON_VERIFY_REFUSED("softening: must be at most",
                              cloud.solve(forcesSolver(), "gravity.softening = 50"));
    }
};

const bool registered = registerTest<ForceTest>();

} // namespace
} // namespace trigon::test

#include "force_test.moc"
