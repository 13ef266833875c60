#include "scattering/samples.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <fmt/format.h>

namespace trigon::test {
namespace {

constexpr const char* ball =
    "shape = { type = 'mesh', file = 'ball.obj' }\nrotation = [20, 30, 40]\n";

class ScatteringGpuTest : public QObject {
    Q_OBJECT

    double errorAgainstCpu(const std::string& job)
    {
        return formFactorError(formFactors(job, scratch_.path(), Device::Cuda),
                               formFactors(job, scratch_.path()));
    }

    Scratch scratch_;

private slots:
    void initTestCase() { scratch_.write("ball.obj", objText({ballMesh(3)})); }

    void listsAgreeWithTheCpu()
    {
        for (const std::string& solid :
             {std::string(ball), fmt::format("method = 'centroid'\n{}", ball),
              std::string("shape = { type = 'box', length = 12, width = 20, height = 7 }"),
              std::string("shape = { type = 'sphere', radius = 5 }"),
              std::string("shape = { type = 'cylinder', radius = 5, height = 3 }"),
              std::string("shape = { type = 'cone', radius = 6, height = 7, angle = 65 }")}) {
            for (const bool complex : {false, true}) {
                QCOMPARE_LT(errorAgainstCpu(awkwardWaveVectors(complex) + solid), 0.5);
            }
        }
    }

    void centroidGridsAgreeWithTheCpu()
    {
        // No side is a multiple of a tile's, and the grid passes through q = 0 and near q.q = 0.
        for (const double loss : {0.0, 0.04}) {
            QCOMPARE_LT(errorAgainstCpu(fmt::format(
                            "evaluation = 'direct'\nmethod = 'centroid'\n{}[grid]\nqz_imag = {}\n"
                            "qx = {{ min = -0.3, max = 0.3, count = 3 }}\n"
                            "qy = {{ min = -1.01, max = 1.01, count = 101 }}\n"
                            "qz = {{ min = -1, max = 1, count = 171 }}",
                            ball, loss)),
                        0.5);
        }
    }

    void interpolatedPixelsAgreeWithTheCpu()
    {
        const auto layout = [](const char* structure, double z) {
            return fmt::format(
                "[[layout]]\ndensity = 1e-4\nstructure = {{ {} }}\n"
                "[[layout.particle]]\nmaterial = 'au'\nposition = [1, 2, {}]\n{}"
                "[[layout.particle]]\nmaterial = 'si'\nabundance = 2\nscale = 0.5\n{}",
                structure, z, ball, ball);
        };
        const std::string sample =
            "[[layer]]\nmaterial = 'polymer'\nthickness = 12\nroughness = 0.5\n"
            "[[layer]]\nmaterial = 'au'\nthickness = 4\n[substrate]\nmaterial = 'si'\n" +
            layout("type = 'radial_paracrystal', distance = 60, sigma = 9", -10) +
            layout("type = 'lattice', vectors = [[60, 0, 0], [8, 70, 0]], counts = [3, 4], "
                   "orientations = 3, jitter = 0.5",
                   30) +
            "[detector]\ntype = 'angles'\noversample = 2\n"
            "alpha_f = { min = -0.1, max = 1, count = 410 }\n"
            "phi_f = { min = -0.3, max = 0.6, count = 333 }";
        for (const char* term : {"term = 'all'", "term = 'tr'", "term = 'rt'"}) {
            const std::string job = gisaxsJob(sample, term);
            const Frame found = gisaxs(job, scratch_.path(), Device::Cuda);
            QCOMPARE(found.attributes["evaluation"].text(), "band-limited");
            QCOMPARE_LT(intensityError(found, gisaxs(job, scratch_.path())), 0.5);
        }
    }

    /// A GPU takes only a mesh as fine as this in patches.
    void patchesAgreeWithTheWholeSolid()
    {
        scratch_.write("box.obj", objText({subdivided(boxMesh({-20, -15, 0}, {20, 15, 30}), 7)}));
        const auto job = [](const char* shape) {
            return gisaxsJob(fmt::format(
                "[substrate]\nmaterial = 'si'\n[[layout]]\ndensity = 1e-4\n[[layout.particle]]\n"
                "material = 'au'\nshape = {{ {} }}\n[detector]\ntype = 'flat'\n"
                "preset = 'pilatus_100k'\ndistance_mm = 1000\nbeam_center = [190, 200]",
                shape));
        };
        const Frame found =
            gisaxs(job("type = 'mesh', file = 'box.obj'"), scratch_.path(), Device::Cuda);
        QCOMPARE(found.attributes["evaluation"].text(), "band-limited");
        QCOMPARE_LT(intensityError(
                        found, gisaxs(job("type = 'box', length = 40, width = 30, height = 30"))),
                    0.5);
    }

    void framesAgreeWithTheCpu()
    {
        const std::string sample = fmt::format(
            "[[layer]]\nmaterial = 'polymer'\nthickness = 10\n[substrate]\nmaterial = 'si'\n"
            "[[layout]]\ndensity = 1e-4\n[[layout.particle]]\nmaterial = 'au'\n{}[detector]\n"
            "type = 'flat'\npreset = 'pilatus_100k'\ndistance_mm = 1500\nbeam_center = [190, 200]",
            ball);
        const Frame expected = gisaxs(gisaxsJob(sample), scratch_.path());
        for (const char* evaluation : {"evaluation = 'auto'", "evaluation = 'direct'"}) {
            QCOMPARE_LT(
                intensityError(gisaxs(gisaxsJob(sample, evaluation), scratch_.path(), Device::Cuda),
                               expected),
                0.5);
        }
    }
};

const bool registered = registerTest<ScatteringGpuTest>();

} // namespace
} // namespace trigon::test

#include "gpu_test.moc"
