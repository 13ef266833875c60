#include "nbody/background.hpp"
#include "nbody/clouds.hpp"
#include "nbody/compute/body.hpp"
#include "nbody/runs.hpp"
#include "nbody/schedule.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <omp.h>

#include <numbers>

namespace trigon::test {
namespace {

using namespace nbody;

/// Zel'dovich's plane wave, which is exact until shells cross.
Cloud pancake(double a)
{
    constexpr int side = 16;
    const Background background({0.31});
    const Growth growth = background.growth(a);
    Cloud cloud{32};
    for (std::uint32_t row = 0; row < side * side * side; ++row) {
        const Vec3d q = 2.0 * converted<double>(siteOf(row, side)) + Vec3d{1, 1, 1};
        const Vec3d shift{0, 2 * std::sin(2 * std::numbers::pi * q.y / cloud.box), 0};
        cloud.add(q + growth.first * shift, 8 * 1.005 * background.meanDensity(),
                  (100 * a * background.expansionRate(a) * growth.firstRate) * shift);
    }
    return cloud;
}

class EvolutionTest : public QObject {
    Q_OBJECT
private slots:
    void stepsEndOnOutputs()
    {
        const std::vector<Moment> moments = planMoments(9, {9.000001, 3, 0}, 0.1);
        QCOMPARE(moments.size(), 1U + 10 + 14);
        QCOMPARE(moments[0].outputs, std::vector<std::size_t>{0});
        QCOMPARE(moments[10].outputs, std::vector<std::size_t>{1});
        QCOMPARE(moments[10].redshift, 3.0);
        QCOMPARE(moments.back().logA, 0.0);
    }

    void aPancakeFollowsZeldovich()
    {
        Scratch scratch;
        pancake(0.2).save(scratch / "start.hdf5", 0.2);
        const std::string job = "initial.file = 'start.hdf5'\ntime.max_dlna = 0.08\n"
                                "output = { redshifts = [0], particles = true }\n";
        const Frame result =
            simulate(job + "cosmology.omega_m = 0.31", Device::Cpu, scratch.path());
        const Cloud expected = pancake(1);
        QCOMPARE_LT(
            relativeError(vectorsOf(result.at("outputs/0/particles/position")), expected.positions),
            1e-3);
        QCOMPARE_LT(relativeError(vectorsOf(result.at("outputs/0/particles/velocity")),
                                  expected.velocities),
                    0.02);
        TRIGON_VERIFY_REFUSED("mismatch of over 1%", simulate(job + "cosmology.omega_m = 0.3",
                                                              Device::Cpu, scratch.path()));
    }

    /// The lattice lags a fluid by a few percent in these modes.
    void smallPerturbationsGrowLinearly()
    {
        const Frame result = simulate(simulationJob(
            "box = 800, particles_per_side = 16, redshift = 4, seed = 7, fixed_amplitude = true",
            "time.max_dlna = 0.08\noutput.redshifts = [4, 0]\n"
            "power = { mesh = 32, assignment = 'pcs', k = { edges = [0.005, 0.012] } }",
            "sigma8 = 0.1, w0 = -0.7, wa = 0.3"));
        const auto ratio = [&](const std::string& output) {
            return result.at(output + "/power/power").at(0) /
                   result.at(output + "/power/linear").at(0);
        };
        QCOMPARE_LT(std::abs(ratio("outputs/0") - 1), 2e-3);
        QCOMPARE_LT(std::abs(ratio("outputs/1") - 1), 0.02);
    }

    void halosFormWithEnergyKeptOnAnyNumberOfThreads()
    {
        const std::string job = simulationJob(
            "box = 12, particles_per_side = 12, redshift = 9, seed = 3",
            "time.max_dlna = 0.06\noutput = { redshifts = [0], particles = true }\n[halos]");
        const int threads = omp_get_max_threads();
        omp_set_num_threads(1);
        const Frame result = simulate(job);
        omp_set_num_threads(2);
        QCOMPARE(firstUnequal(simulate(job), result), "");
        omp_set_num_threads(threads);

        QCOMPARE_GT(result.at("outputs/0/halos/count").at(0), 50);
        QCOMPARE_GT(result.attributes["substeps"].integer(),
                    2 * result.attributes["long_steps"].integer());
        QCOMPARE_LT(std::abs(result.at("accuracy/energy_drift").toDoubles().back()), 0.01);
        QCOMPARE_LT(result.at("accuracy/force_error").at(0), 5e-3);
    }

    void theForceCheckNoticesPoorForces()
    {
        const auto errorWith = [](const std::string& gravity) {
            return simulate(
                       simulationJob("box = 12, particles_per_side = 12, redshift = 3, seed = 3",
                                     "output.redshifts = [3]\ngravity." + gravity))
                .at("accuracy/force_error")
                .at(0);
        };
        QCOMPARE_GT(errorWith("cutoff_cells = 2"), 0.01);
        QCOMPARE_LT(errorWith("accuracy = 'high'"), 2e-4);
    }

    /// It weakens the close pulls that would otherwise hide the mesh's error.
    void aWideSofteningKeepsTheAccuracy()
    {
        const Frame result = simulate(
            simulationJob("box = 31, particles_per_side = 24, redshift = 1.5, seed = 1",
                          "gravity.softening = 0.6\ntime.max_dlna = 0.15\noutput.redshifts = [0]"));
        QCOMPARE_LT(result.at("accuracy/force_error").at(0), 5e-3);
    }

    void aKilledRunResumesBitForBit() { QCOMPARE(killAndResume("cpu", 10), ""); }
};

const bool registered = registerTest<EvolutionTest>();

} // namespace
} // namespace trigon::test

#include "evolution_test.moc"
