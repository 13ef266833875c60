#include "core/toml.hpp"
#include "scattering/plain_scattering.hpp"
#include "scattering/samples.hpp"
#include "scattering/solvers.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <fmt/ranges.h>

namespace trigon::test {
namespace {

using namespace scattering;

constexpr const char* direct = "evaluation = 'direct'";

std::string angles(int rows, int columns)
{
    return fmt::format("[detector]\ntype = 'angles'\n"
                       "alpha_f = {{ min = -0.1, max = 1.5, count = {} }}\n"
                       "phi_f = {{ min = -0.6, max = 1.2, count = {} }}\n",
                       rows, columns);
}

std::string layer(const std::string& material, double thickness, double roughness = 0)
{
    return fmt::format("[[layer]]\nmaterial = '{}'\nthickness = {}\nroughness = {}\n", material,
                       thickness, roughness);
}

std::string box(const std::string& material, double height, double z)
{
    return fmt::format("[[layout.particle]]\nmaterial = '{}'\nposition = [2, -1, {}]\n"
                       "shape = {{ type = 'box', length = 14, width = 9, height = {} }}\n",
                       material, z, height);
}

std::string onSilicon(const std::string& layout)
{
    return "[substrate]\nmaterial = 'si'\nroughness = 0.3\n[[layout]]\ndensity = 1e-4\n" + layout;
}

double errorAgainstPlain(const std::string& toml, const Frame& result)
{
    return intensityError(
        result.at("intensity").toDoubles(),
        plainIntensities(gisaxsKind().accept(parseToml(toml), {}).read<GisaxsJob>()));
}

QString warningsOf(const std::string& rest)
{
    RecordingSink sink;
    gisaxs(gisaxsJob(rest), {}, Device::Cpu, &sink);
    return QString::fromStdString(fmt::format("{}", fmt::join(sink.warnings, "\n")));
}

class GisaxsTest : public QObject {
    Q_OBJECT
private slots:
    void cutMixturesFollowTheDefinition()
    {
        const std::string sample =
            layer("polymer", 12, 0.6) + layer("au", 5, 0.4) +
            onSilicon(box("au", 26, -22) + "abundance = 3\n" + box("vacuum", 6, -7));
        for (const double alphaI : {0.08, 0.2, 0.6}) {
            const std::string summed = gisaxsJob(sample + angles(40, 9), direct, alphaI);
            QCOMPARE_LT(errorAgainstPlain(summed, gisaxs(summed)), 0.3);
        }
        const std::string interpolated = gisaxsJob(sample + angles(160, 60));
        const Frame result = gisaxs(interpolated);
        QCOMPARE(result.attributes["evaluation"].text(), "band-limited");
        QCOMPARE_LT(result.attributes["sampled_error"].number(), 5e-4);
        QCOMPARE_LT(errorAgainstPlain(interpolated, result), 0.5);
    }

    void structuresFollowTheDefinition()
    {
        for (const char* structure : {"type = 'lattice', vectors = [[0, 30, 0]], counts = [1]",
                                      "type = 'lattice', vectors = [[20, 0, 0], [8, 25, 0], [1, 2, "
                                      "7]], counts = [9, 6, 4], "
                                      "orientations = 3, jitter = 0.5",
                                      "type = 'radial_paracrystal', distance = 20, sigma = 3",
                                      "type = 'radial_paracrystal', distance = 20, sigma = 0, "
                                      "count = 12, damping_length = 90",
                                      "type = 'paracrystal_2d', vectors = [[20, 3, 0], [0, 25, "
                                      "0]], sigma = 1, counts = [7, 5]",
                                      "type = 'paracrystal_2d', vectors = [[20, 3, 0], [0, 25, "
                                      "0]], sigma = 2, orientations = 5"}) {
            const std::string job = gisaxsJob(
                layer("polymer", 20) +
                onSilicon(fmt::format("structure = {{ {} }}\n", structure) + box("au", 4, -18)) +
                angles(20, 45));
            QCOMPARE_LT(errorAgainstPlain(job, gisaxs(job)), 0.3);
        }
    }

    void specularPixelTakesTheLimits()
    {
        const auto at = [](const std::string& structure) {
            return gisaxs(gisaxsJob(onSilicon(structure + '\n' + box("au", 4, 0)) +
                                    "[detector]\ntype = 'angles'\nalpha_f = { edges = [0, 0.4] }\n"
                                    "phi_f = { edges = [-1, 1] }"))
                .at("intensity")
                .at(0);
        };
        const double lattice = at(
            "structure = { type = 'lattice', vectors = [[9, 0, 0], [0, 9, 0]], counts = [5, 7] }");
        const double radial =
            at("structure = { type = 'radial_paracrystal', distance = 20, sigma = 2 }");
        QCOMPARE_LT(std::abs(lattice / at("") / 35 - 1), 1e-6);
        QCOMPARE_LT(std::abs(radial / at("") / 0.01 - 1), 1e-6);
    }

    void opaqueLayersActAsASubstrate()
    {
        const std::string holes =
            "[[layout]]\ndensity = 1e-4\n" + box("vacuum", 4000, -4000) + angles(40, 5);
        const Frame thick =
            gisaxs(gisaxsJob(layer("au", 1e7) + "[substrate]\nmaterial = 'si'\n" + holes));
        QCOMPARE_LT(
            intensityError(thick, gisaxs(gisaxsJob("[substrate]\nmaterial = 'au'\n" + holes))),
            0.1);
    }

    void meshesAreInterpolatedFaithfully()
    {
        Scratch scratch;
        scratch.write("ball.obj", objText({ballMesh(1)}));
        const std::string sample =
            layer("polymer", 10) +
            onSilicon("[[layout.particle]]\nmaterial = 'au'\nrotation = [20, 30, 40]\n"
                      "shape = { type = 'mesh', file = 'ball.obj' }\n") +
            "[detector]\ntype = 'flat'\nshape = [150, 120]\npixel_size_mm = 0.5\ndistance_mm = "
            "2200\n"
            "beam_center = [140, 50]";
        const Frame fast = gisaxs(gisaxsJob(sample), scratch.path());
        const Frame summed = gisaxs(gisaxsJob(sample, direct), scratch.path());
        QCOMPARE(fast.attributes["evaluation"].text(), "band-limited");
        QCOMPARE(summed.attributes["evaluation"].text(), "direct");
        QCOMPARE_LT(intensityError(fast, summed), 0.5);
    }

    void fineMeshesAreSummedInPatches_data()
    {
        QTest::addColumn<double>("height");
        QTest::addColumn<double>("z");
        QTest::addColumn<QString>("host");
        QTest::newRow("cube on top") << 40.0 << 3.0 << "polymer";
        QTest::newRow("thin plate") << 0.5 << 0.0 << "polymer";
        QTest::newRow("buried in gold") << 12.0 << -14.0 << "au";
        QTest::newRow("cut twice") << 30.0 << -23.0 << "polymer";
    }

    /// Flat faces along the axes give the patches their strongest sums, which must cancel.
    void fineMeshesAreSummedInPatches()
    {
        QFETCH(const double, height);
        QFETCH(const double, z);
        QFETCH(const QString, host);
        Scratch scratch;
        scratch.write("box.obj",
                      objText({subdivided(boxMesh({-10, -10, 0}, {10, 10, height / 2}), 4)}));
        const auto job = [&](const std::string& shape, const char* top) {
            return gisaxsJob(layer(host.toStdString(), 20) +
                                 onSilicon(fmt::format("[[layout.particle]]\nmaterial = 'si'\n"
                                                       "position = [2, -1, {}]\nshape = {{ {} }}\n",
                                                       z, shape)) +
                                 angles(160, 90),
                             top);
        };
        const Frame found =
            gisaxs(job("type = 'mesh', file = 'box.obj', scale = 2", ""), scratch.path());
        const std::string solid =
            fmt::format("type = 'box', length = 40, width = 40, height = {}", height);
        QCOMPARE(found.attributes["evaluation"].text(), "band-limited");
        QCOMPARE_LT(intensityError(found, gisaxs(job(solid, direct))), 0.5);
    }

    void coarseToFineGivesTheSameFrame()
    {
        struct Watcher : Sink {
            [[nodiscard]] bool wantsFrames() const override { return true; }
        } watcher;
        // Stacks of discs count as slow, so a watcher gets the pixels in another order.
        const std::string job =
            gisaxsJob(onSilicon("[[layout.particle]]\nmaterial = 'au'\n"
                                "shape = { type = 'cone', radius = 1, height = 1, angle = 60 }\n") +
                          angles(211, 203),
                      direct);
        QCOMPARE_LT(intensityError(gisaxs(job, {}, Device::Cpu, &watcher), gisaxs(job)), 0.01);
    }

    void aCoreIsASecondSolid()
    {
        const std::string stacked = gisaxsJob(onSilicon(box("au", 8, 3)) + angles(20, 9));
        const std::string cored = gisaxsJob(
            onSilicon(
                "[[layout.particle]]\nmaterial = 'vacuum'\nscale = 2\nrotation = [0, 0, 90]\n"
                "shape = { type = 'sphere', radius = 20 }\n"
                "core = { material = 'au', position = [-0.5, -1, 1.5], shape = { type = 'box', "
                "length = 4.5, width = 7, height = 4 } }\n") +
            angles(20, 9));
        QCOMPARE_LT(intensityError(gisaxs(cored), gisaxs(stacked)), 0.1);
    }

    void termsDifferByTheReflectivity()
    {
        // For a box on the surface, |F| does not change with the sign of qz.
        const std::string sample = onSilicon(box("au", 8, 0)) + angles(16, 3);
        const auto shown = [&](const char* term) {
            return gisaxs(gisaxsJob(sample, fmt::format("term = '{}'", term)));
        };
        const std::array terms{shown("tt"), shown("rt"), shown("tr"), shown("rr")};
        const auto at = [&](int term) { return terms.at(term).at("intensity").at(13); };
        const double reflectivity = terms[0].at("reflectivity").at(0);
        QCOMPARE_LT(std::abs(at(3) * at(1) / (at(0) * at(2)) / (reflectivity * reflectivity) - 1),
                    1e-4);
    }

    void divergenceAveragesPlaneWaves()
    {
        const std::string sample = onSilicon(box("au", 8, 0)) + angles(12, 7);
        std::vector<double> mean(12 * 7);
        double total = 0;
        for (int step = -8; step <= 8; ++step) {
            const double weight = std::exp(-step * step / 8.0);
            const Frame one = gisaxs(gisaxsJob(sample, "", 0.5 + 0.005 * step));
            for (std::size_t i = 0; i < mean.size(); ++i) {
                mean[i] += weight * one.at("intensity").at(i);
            }
            total += weight;
        }
        std::ranges::transform(mean, mean.begin(), [&](double value) { return value / total; });
        const Frame spread = gisaxs(gisaxsJob("divergence = [0.01, 0]\n" + sample, "", 0.5));
        QCOMPARE_LT(intensityError(spread.at("intensity").toDoubles(), mean), 1.0);
        QCOMPARE_GT(intensityError(spread, gisaxs(gisaxsJob(sample, "", 0.5))), 1.0);
    }

    void pointSpreadLeaksBelowTheHorizon()
    {
        const std::string sample = onSilicon(box("au", 8, 0)) + angles(32, 7);
        QCOMPARE(gisaxs(gisaxsJob(sample)).at("intensity").at(10), 0.0);
        QCOMPARE_GT(gisaxs(gisaxsJob(sample + "point_spread = 1")).at("intensity").at(10), 0.0);
    }

    void energyScansFollowTheMaterials()
    {
        const Frame scan =
            gisaxs("[beam]\nalpha_i = 0.2\n[materials]\nsi = { formula = 'Si', density = 2.33 }\n"
                   "[substrate]\nmaterial = 'si'\n"
                   "[scan]\nparameter = 'energy_kev'\nvalues = [10, 20]\n" +
                   angles(4, 3));
        QVERIFY(scan.at("intensity").shape() == (Array::Shape{2, 4, 3}));
        QVERIFY(scan.at("mask").shape() == (Array::Shape{4, 3}));
        const Array& silicon = scan.at("materials/si");
        QCOMPARE_LT(std::abs(silicon.at(0) / 4.89e-6 - 1), 0.005);
        QCOMPARE_LT(std::abs(silicon.at(0) / silicon.at(2) / 4 - 1), 0.02);
    }

    void warnsBeforeAWrongAnswer()
    {
        const std::string detector = angles(4, 60);
        QCOMPARE(warningsOf(onSilicon(box("au", 8, 0)) + detector), "");
        QVERIFY(warningsOf(onSilicon(box("si", 8, -9)) + detector).contains("no contrast"));
        QVERIFY(warningsOf(layer("au", 1, 0.8) + onSilicon(box("au", 8, 0)) + detector)
                    .contains("roughness"));
        const QString grating =
            warningsOf("[substrate]\nmaterial = 'si'\n[[layout]]\nstructure = { type = 'lattice', "
                       "vectors = [[20, 0, 0], [0, 20, 0]], counts = [99, 99] }\n" +
                       box("au", 8, 0) + detector);
        QVERIFY(grating.contains("oversample"));
        QVERIFY(grating.contains("Yoneda"));
    }

    void badJobsAreRefused()
    {
        const auto run = [](const std::string& rest) {
            return gisaxs(gisaxsJob(rest + '\n' + angles(2, 2)));
        };
        const std::string gold = box("au", 8, 0);
        TRIGON_VERIFY_REFUSED("layer.0.thickness", run(layer("au", 0) + onSilicon(gold)));
        TRIGON_VERIFY_REFUSED("particle.0.material", run(onSilicon(box("ag", 8, 0))));
        TRIGON_VERIFY_REFUSED("not both", run("energy_kev = 10\n" + onSilicon(gold)));
        TRIGON_VERIFY_REFUSED("layout.1.density", run(onSilicon(gold) + "[[layout]]\n" + gold));
        TRIGON_VERIFY_REFUSED("no valid size",
                              run(onSilicon(gold) +
                                  "distribution = [{ parameter = 'height', type = "
                                  "'gaussian', mean = 2, sigma = 1, count = 3 }]"));
        TRIGON_VERIFY_REFUSED("has no \"radius\"",
                              run(onSilicon(gold) +
                                  "distribution = [{ parameter = 'radius', type = "
                                  "'uniform', min = 1, max = 2, count = 3 }]"));
        TRIGON_VERIFY_REFUSED(
            "must be horizontal",
            run(onSilicon(
                "structure = { type = 'lattice', vectors = [[9, 0, 1]], counts = [2] }\n" + gold)));
        TRIGON_VERIFY_REFUSED(
            "scan.values",
            run(onSilicon(gold) + "[scan]\nparameter = 'alpha_i'\nvalues = [0.1, 0]"));
        TRIGON_VERIFY_REFUSED("materials.x.formula",
                              run(onSilicon(gold) + "[materials.x]\nformula = 'Qq2'\ndensity = 1"));
    }
};

const bool registered = registerTest<GisaxsTest>();

} // namespace
} // namespace trigon::test

#include "gisaxs_test.moc"
