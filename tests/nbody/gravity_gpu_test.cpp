#include "io/frame_file.hpp"
#include "mpi/launch.hpp"
#include "nbody/reference.hpp"
#include "nbody/runs.hpp"
#include "nbody/solvers.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

using namespace nbody;

class GravityGpuTest : public QObject {
    Q_OBJECT
private slots:
    void forcesHoldAgainstEwald()
    {
        const Cloud cloud = clumpyCloud(3000);
        const std::vector<Vec3d> ewald = ewaldAccelerations(cloud, 0.02);
        for (const auto& [keys, tolerance] : {std::pair{"accuracy = 'standard'", 5e-3},
                                              {"accuracy = 'high'", 2e-4},
                                              {"group_size = 3", 5e-3},
                                              {"opening_angle = 0, cutoff_cells = 9", 5e-3},
                                              {"mesh = 13, cutoff_cells = 6.5", 5e-3}}) {
            const Frame result = cloud.solve(
                forcesSolver(), fmt::format("gravity = {{ softening = 0.02, {} }}", keys),
                Device::Cuda);
            QCOMPARE_LT(relativeError(vectorsOf(result.at("acceleration")), ewald), tolerance);
        }
    }

    /// The spline reaches beyond the cutoff, so that every source counts as near.
    void aWideSofteningHoldsAgainstEwald()
    {
        const Cloud cloud = clumpyCloud(400);
        const Frame result = cloud.solve(
            forcesSolver(), "gravity = { softening = 2, accuracy = 'high', cutoff_cells = 14 }",
            Device::Cuda);
        QCOMPARE_LT(
            relativeError(vectorsOf(result.at("acceleration")), ewaldAccelerations(cloud, 2)),
            2e-4);
    }

    void powerAndHalosAreTheCpus()
    {
        const Cloud cloud = clumpyCloud(50'000);
        QCOMPARE(firstUnequal(cloud.solve(halosSolver(), "halos.min_members = 2", Device::Cuda),
                              cloud.solve(halosSolver(), "halos.min_members = 2")),
                 "");
        for (const char* assignment : {"ngp", "cic", "tsc", "pcs"}) {
            const std::string job = fmt::format(
                "power = {{ mesh = 45, assignment = '{}', k = {{ min = 0, max = 8, count = 8 }} }}",
                assignment);
            QCOMPARE_LT(apart(cloud.solve(powerSolver(), job, Device::Cuda),
                              cloud.solve(powerSolver(), job), "power/power"),
                        1e-5);
        }
    }

    void aRunIsTheCpus()
    {
        const std::string job =
            simulationJob("box = 30, particles_per_side = 15, redshift = 9, seed = 3, f_nl = 100",
                          "output = { redshifts = [9, 1], particles = true }");
        const Frame gpu = simulate(job, Device::Cuda);
        const Frame cpu = simulate(job);
        QCOMPARE_LT(apart(gpu, cpu, "outputs/0/particles/displacement"), 1e-5);
        QCOMPARE_LT(apart(gpu, cpu, "outputs/1/particles/displacement"), 5e-3);
        QCOMPARE_LT(apart(gpu, cpu, "view/slab"), 1e-2);
        QCOMPARE_LT(apart(gpu, cpu, "view/density"), 2e-2);
        QCOMPARE_LT(apart(gpu, cpu, "view/power/power"), 1e-3);
        QCOMPARE_LT(gpu.at("accuracy/force_error").at(0), 5e-3);
        QCOMPARE_LT(std::abs(gpu.at("accuracy/energy_drift").toDoubles().back()), 0.01);
    }

    /// Without tree nodes only rounding differs.
    void ranksThatShareTheGpuMatchOneProcess()
    {
        Scratch scratch;
        const std::string job =
            simulationJob("box = 10, particles_per_side = 20, redshift = 5, seed = 3",
                          "gravity = { opening_angle = 0, softening = 0.03 }\ntime.max_dlna = 0.2\n"
                          "output = { redshifts = [3], particles = true }\n[halos]");
        scratch.write("job.toml", job);
        const Launched run =
            launch(3, "trigon-engine", {"run", "job.toml", "-o", "a.h5", "--device", "cuda"},
                   scratch.path());
        QVERIFY2(run.status == 0, qPrintable(run.output));
        const Frame shared = io::readFrameFile(scratch / "a.h5");
        const Frame alone = simulate(job);
        QCOMPARE_LT(apart(shared, alone, "outputs/0/particles/velocity"), 1e-4);
        QCOMPARE_LT(apart(shared, alone, "view/density"), 1e-3);
    }

    void aKilledRunResumesBitForBit() { QCOMPARE(killAndResume("cuda", 48), ""); }
};

const bool registered = registerTest<GravityGpuTest>();

} // namespace
} // namespace trigon::test

#include "gravity_gpu_test.moc"
