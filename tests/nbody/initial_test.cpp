#include "core/random.hpp"
#include "nbody/background.hpp"
#include "nbody/clouds.hpp"
#include "nbody/linear_power.hpp"
#include "nbody/runs.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <numbers>

namespace trigon::test {
namespace {

using namespace nbody;
using std::numbers::pi;

/// The particles at the start, at redshift 9 in a box of 100.
Frame start(const std::string& keys, const std::filesystem::path& directory = {})
{
    return simulate(simulationJob("box = 100, redshift = 9, seed = 42, " + keys,
                                  "output = { redshifts = [9], particles = true }"),
                    Device::Cpu, directory);
}

std::vector<Vec3d> displacements(const std::string& keys)
{
    return vectorsOf(start(keys).at("outputs/0/particles/displacement"));
}

/// The mode n = (0, 0, 1) of the z displacement.
std::complex<double> longestMode(int side)
{
    const auto shifts = displacements(fmt::format("particles_per_side = {}, order = 1", side));
    std::complex<double> sum;
    for (std::size_t row = 0; row < shifts.size(); ++row) {
        sum += shifts[row].z * std::polar(1.0, -2 * pi * static_cast<double>(row % side) / side);
    }
    return sum / static_cast<double>(shifts.size());
}

/// (a + b) / 2.
std::vector<Vec3d> mean(std::vector<Vec3d> a, const std::vector<Vec3d>& b)
{
    std::ranges::transform(a, b, a.begin(), [](Vec3d u, Vec3d v) { return 0.5 * (u + v); });
    return a;
}

const Cosmology usual{0.31, 0.677, 0.049, 0.965, 0.81};

class InitialTest : public QObject {
    Q_OBJECT
private slots:
    void matterAloneHasClosedForms()
    {
        const Background background({1.0});
        const Growth growth = background.growth(0.25);
        QCOMPARE_LT(relativeError(std::vector{growth.first, growth.firstRate, growth.second,
                                              growth.secondRate},
                                  {0.25, 0.25, -3.0 / 112, -6.0 / 112}),
                    1e-8);
        QCOMPARE_LT(std::abs(background.kickFactor(std::log(0.25), 0) - 0.01), 1e-13);
        QCOMPARE_LT(std::abs(background.driftFactor(std::log(0.25), 0) - 0.02), 1e-13);
    }

    /// With a cosmological constant, D = (5/2) Ωm E ∫ da / (aE)³ (Heath 1977).
    void growthMatchesHeathsIntegral()
    {
        const Background background(usual);
        double integral = 0;
        for (int i = 0; i < 20000; ++i) {
            const double a = (i + 0.5) / 20000;
            integral += std::pow(a * background.expansionRate(a), -3) / 20000;
        }
        QCOMPARE_LT(std::abs(2.5 * 0.31 * integral / background.growthSuppression() - 1), 1e-7);
    }

    /// Dark energy with w = -1/3 acts as curvature does, whose growth has a closed form.
    void darkEnergyChangesTheGrowth()
    {
        const auto openGrowth = [](double x) {
            return 1 + 3 / x +
                   3 * std::sqrt((1 + x) / (x * x * x)) * std::log(std::sqrt(1 + x) - std::sqrt(x));
        };
        const double found = Background({.omegaMatter = 0.25, .w0 = -1.0 / 3}).growth(0.5).first;
        QCOMPARE_LT(std::abs(found - openGrowth(1.5) / openGrowth(3)), 1e-8);
        const Background background({.omegaMatter = 0.3, .w0 = -0.8, .wa = -0.3});
        QCOMPARE(std::pow(background.expansionRate(0.5), 2),
                 2.4 + 0.7 * std::pow(0.5, 0.3) * std::exp(0.45));
    }

    void aModeFollowsFromItsKeyAtAnyResolution()
    {
        constexpr std::uint64_t zero = 0x100000;
        const std::uint64_t state = mixBits(mixBits(42) ^ (zero << 42U | zero << 21U | (zero + 1)));
        const double k = 2 * pi / 100;
        const double variance =
            -std::log(unitInterval(mixBits(state))) * LinearPower(usual, {})(k) / 1e6;
        const std::complex<double> expected =
            std::polar(Background(usual).growth(0.1).first * std::sqrt(variance) / k,
                       2 * pi * unitInterval(mixBits(state + 1)) + pi / 2);
        for (const int side : {4, 7, 12}) {
            QCOMPARE_LT(std::abs(longestMode(side) / expected - 1.0), 1e-5);
        }
    }

    void secondOrderAndFnlAreEvenInTheField()
    {
        const auto evenPart = [](const std::string& keys) {
            return mean(displacements("particles_per_side = 8, " + keys),
                        displacements("particles_per_side = 8, invert_phases = true, " + keys));
        };
        const std::vector<Vec3d> second = evenPart("order = 2");
        const std::vector<Vec3d> first = evenPart("order = 1");
        QCOMPARE_LT(std::abs(relativeError(first, second) - 1), 1e-4);
        QCOMPARE_LT(relativeError(mean(evenPart("order = 1, f_nl = 2000"), first),
                                  evenPart("order = 1, f_nl = 1000")),
                    1e-3);
    }

    void tablesGiveTheSpectrumThatTheyHold()
    {
        Scratch scratch;
        const LinearPower fit(usual, {});
        std::string power = "# k P\r\n";
        std::string transfer;
        for (int row = 0; row <= 1200; ++row) {
            const double k = 1e-4 * std::pow(10, row / 200.0);
            power += fmt::format("  {:.9E} {:.9E}\r\n", k, 4 * fit(k));
            transfer += fmt::format("{} 1 1 1 1 0 {}\n", k, 1e7 * fit.transfer(k));
        }
        Cosmology unscaled = usual;
        unscaled.sigma8.reset();
        const LinearPower own(unscaled, {.table = scratch.write("power.dat", power)});
        QCOMPARE_LT(std::abs(own.sigma8() - 1.62), 1e-4);
        QString sheet = QString::fromStdString(power.substr(2));
        sheet.remove("  ").replace(' ', ';').replace('.', ',').prepend("My spectrum\n");
        const LinearPower saved(unscaled,
                                {.table = scratch.write("power.csv", sheet.toStdString())});
        QCOMPARE(saved.sigma8(), own.sigma8());
        scratch.write("transfer.dat", transfer);
        const auto expected = displacements("particles_per_side = 6, f_nl = 300");
        for (const std::string keys :
             {"table = 'power.dat'", "table = 'transfer.dat', table_format = 'camb_transfer'"}) {
            const Frame result =
                start("particles_per_side = 6, f_nl = 300, " + keys, scratch.path());
            QCOMPARE_LT(
                relativeError(vectorsOf(result.at("outputs/0/particles/displacement")), expected),
                2e-4);
        }
    }

    void refusalsNameTheCause()
    {
        Scratch scratch;
        scratch.write("short.dat", "0.01 100\n0.2 50\n");
        scratch.write("falling.dat", "# k P\n0.01 100\n0.01 50\n");
        const auto withTable = [&](const std::string& keys) {
            return start("particles_per_side = 8, " + keys, scratch.path());
        };
        TRIGON_VERIFY_REFUSED("spans k = 0.01 to 0.2", withTable("table = 'short.dat'"));
        TRIGON_VERIFY_REFUSED("falling.dat:3: k must rise", withTable("table = 'falling.dat'"));
        TRIGON_VERIFY_REFUSED("at least 7 columns",
                              withTable("table = 'short.dat', table_format = 'camb_transfer'"));
        TRIGON_VERIFY_REFUSED("initial.box: applies to a generated", withTable("file = 'a.hdf5'"));
        TRIGON_VERIFY_REFUSED("initial.particles_per_side: is required", start("order = 1"));
        const std::string lattice = "box = 9, redshift = 9, seed = 1, particles_per_side = 4";
        TRIGON_VERIFY_REFUSED("descending",
                              simulate(simulationJob(lattice, "output.redshifts = [0, 1]")));
        TRIGON_VERIFY_REFUSED("before the start",
                              simulate(simulationJob(lattice, "output.redshifts = [10]")));
        TRIGON_VERIFY_REFUSED("cosmology.sigma8: is required",
                              simulate(simulationJob(lattice, "output.redshifts = [0]", "wa = 0")));
    }
};

const bool registered = registerTest<InitialTest>();

} // namespace
} // namespace trigon::test

#include "initial_test.moc"
