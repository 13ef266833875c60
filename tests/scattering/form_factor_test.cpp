#include "core/toml.hpp"
#include "io/frame_file.hpp"
#include "scattering/form_factor_job.hpp"
#include "scattering/plain_scattering.hpp"
#include "scattering/samples.hpp"
#include "scattering/solvers.hpp"
#include "scattering/workshop.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <hwy/targets.h>

namespace trigon::test {
namespace {

using namespace scattering;
using Complex = std::complex<double>;
using Values = std::vector<Complex>;

/// `formula` at each wave vector of a list, then `volume`.
Values tabulate(const std::string& list, const std::function<Complex(ComplexVector)>& formula,
                double volume)
{
    const Value job = parseToml(list);
    Values values;
    for (std::size_t i = 0; i < job["q"].list().size(); ++i) {
        ComplexVector q;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            q.at(axis) = {job.at(fmt::format("q.{}.{}", i, axis)).number(),
                          job.at(fmt::format("q_imag.{}.{}", i, axis)).numberOr(0)};
        }
        values.push_back(formula(q));
    }
    values.emplace_back(volume);
    return values;
}

Shape shapeOf(const std::string& keys)
{
    return formFactorKind()
        .accept(parseToml("q = [[0, 0, 0]]\nshape = " + keys), {})
        .read<FormFactorJob>()
        .shape;
}

Complex transformOf(const Solid& solid, const ComplexVector& q)
{
    const Vec3d re{q[0].real(), q[1].real(), q[2].real()};
    const Vec3d im{q[0].imag(), q[1].imag(), q[2].imag()};
    const Probe probe = solid.probe({re, im});
    Complex value;
    solid.body->evaluate({&probe, 1}, {&value, 1}, Sink());
    return solid.stretch() * value * std::exp(solid.exponent({re, im}, probe, {}));
}

struct Bench {
    Sink sink;
    Cache cache;
    ResultStore store;
    Context context{Device::Cpu, sink, cache, store};
    Workshop workshop{context};
};

const std::array curvedShapes{"{ type = 'cylinder', radius = 4, height = 9 }",
                              "{ type = 'cone', radius = 6, height = 7, angle = 65 }",
                              "{ type = 'cone', radius = 3, height = 7, angle = 110 }",
                              "{ type = 'sphere', radius = 5 }",
                              "{ type = 'spheroid', radius = 6, height = 7 }",
                              "{ type = 'truncated_sphere', radius = 5, height = 7.5 }"};

class FormFactorTest : public QObject {
    Q_OBJECT
private slots:
    void cleanup() { hwy::SetSupportedTargetsForTest(0); }

    void boxHasItsClosedFormOnEveryInstructionSet()
    {
        const Bounds box{{-9, -8, -2}, {11, 4, 5}};
        const std::int64_t supported = hwy::SupportedTargets();
        for (const std::int64_t target : {HWY_AVX3, HWY_AVX2, HWY_STATIC_TARGET}) {
            hwy::SetSupportedTargetsForTest(target & supported);
            for (const bool complex : {false, true}) {
                const std::string list = awkwardWaveVectors(complex);
                const Values found = formFactors(
                    list + "shape = { type = 'box', length = 12, width = 20, height = 7 }\n"
                           "rotation = [0, 0, 90]\nposition = [1, -2, -2]");
                const Values expected = tabulate(list, std::bind_front(plainBox, box), 1680);
                QCOMPARE_LT(formFactorError(found, expected), 0.3);
            }
        }
    }

    void volumesAreKnown()
    {
        const auto volume = [](const std::string& shape) {
            return formFactors("q = [[0, 0, 0]]\nshape = " + shape).front().real();
        };
        QCOMPARE(volume("{ type = 'prism', sides = 6, edge = 2, height = 3 }"),
                 18 * std::numbers::sqrt3);
        QCOMPARE(volume("{ type = 'pyramid', length = 6, width = 6, height = 9, angle = 45 }"),
                 36.0);
        QCOMPARE(volume("{ type = 'cone', radius = 3, height = 3, angle = 45 }"), 9 * pi);
        QCOMPARE(volume("{ type = 'truncated_sphere', radius = 3, height = 3 }"), 18 * pi);
        QCOMPARE(volume("{ type = 'spheroid', radius = 3, height = 2 }"), 12 * pi);
    }

    void curvedShapesAgreeWithFineMeshes()
    {
        const std::string list = awkwardWaveVectors(true) + "rotation = [20, -35, 50]\n";
        Scratch scratch;
        for (const std::string shape : curvedShapes) {
            scratch.write("fine.obj", objText({tessellate(shapeOf(shape), 128)}));
            const Values meshed =
                formFactors(list + "shape = { type = 'mesh', file = 'fine.obj' }", scratch.path());
            QCOMPARE_LT(
                formFactorError(formFactors(fmt::format("{}shape = {}", list, shape)), meshed),
                1.0);
        }
    }

    void partsAddUpToTheWhole()
    {
        Bench bench;
        std::vector<std::string> shapes(curvedShapes.begin(), curvedShapes.end());
        shapes.emplace_back("{ type = 'pyramid', length = 12, width = 9, height = 6, angle = 70 }");
        const std::string list = "q = [[0, 0, 0], [0.2, -0.3, 0.4], [0, 1.1, 2], [0, 0, 1.3]]\n"
                                 "q_imag = [[0, 0, 0], [0, 0, 0.1], [0, 0, -0.05], [0, 0, 0]]";
        for (const std::string& keys : shapes) {
            for (const auto& [tilt, z] : {std::pair{0.0, -4.0}, {180, 2}, {37, -3.5}}) {
                const Placement placement{Matrix::rotation(tilt, 0, 25), {1, 2, z}};
                const Solid whole = bench.workshop.whole(shapeOf(keys), Method::Exact, placement);
                const auto parts = bench.workshop.cut(shapeOf(keys), Method::Exact, placement,
                                                      std::array{0.0, -2.0});
                const auto sum = [&](const ComplexVector& q) {
                    Complex total;
                    for (const Part& part : parts) {
                        total += transformOf(part.solid, q);
                    }
                    return total;
                };
                QCOMPARE(parts.size(), 3U);
                QCOMPARE_LT(std::abs(parts[1].solid.bounds.extent().z - 2), 1e-9);
                QCOMPARE_LT(formFactorError(tabulate(list, sum, whole.volume()),
                                            tabulate(list, std::bind_front(transformOf, whole),
                                                     whole.volume())),
                            1.0);
            }
        }
    }

    void centroidSumIsAsDefined()
    {
        Scratch scratch;
        const Mesh ball = ballMesh(2);
        scratch.write("ball.obj", objText({ball}));
        const std::string shape =
            "method = 'centroid'\nshape = { type = 'mesh', file = 'ball.obj' }\n";
        const std::string list = "q = [[0.01, 0, 0.02], [0.3, -0.2, 0.1], [0.1, 0, 0.0005]]\n"
                                 "q_imag = [[0, 0, 0.01], [0, 0, 0.03], [0, 0, 0.1]]";
        const Values found = formFactors(shape + list, scratch.path());
        const double volume = found.back().real();
        QCOMPARE_LT(
            formFactorError(found, tabulate(list, std::bind_front(plainCentroidSum, ball), volume)),
            0.3);
        const Values tiny =
            formFactors(shape + "q = [[0, 0, 0], [1e-9, 0, 1e-10]]", scratch.path());
        QCOMPARE_LT(formFactorError(tiny, Values(3, volume)), 0.3);

        RecordingSink sink;
        solve(formFactorSolver(), shape + list, scratch.path(), Device::Cpu, &sink);
        QVERIFY(sink.warnings.at(0).find("too coarse") != std::string::npos);
    }

    void tablesAllowOnlyCentroidSums()
    {
        Scratch scratch;
        const auto writeTable = [&](std::vector<double> rows) {
            Frame table;
            const Array::Shape shape{rows.size() / 7, 7};
            table.put("shape_def", {std::move(rows), shape, ""});
            io::FrameFileWriter writer(scratch / "cube.hd5");
            writer.write(table);
            writer.commit();
        };
        std::vector<double> cube;
        for (const Vec3d n :
             {Vec3d{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
            cube.insert(cube.end(), {4, n.x, n.y, n.z, n.x, n.y, n.z});
        }
        writeTable(cube);
        const std::string job =
            "q = [[0, 0, 0.5]]\nshape = { type = 'mesh', file = 'cube.hd5', scale = 2 }\n";
        const Values found = formFactors(job + "method = 'centroid'", scratch.path());
        QCOMPARE_LT(formFactorError(found, {64 * std::sin(1.0), 64}), 0.3);
        TRIGON_VERIFY_REFUSED("allows only", formFactors(job, scratch.path()));
        TRIGON_VERIFY_REFUSED(
            "cannot be cut",
            gisaxs(
                gisaxsJob(
                    "[substrate]\nmaterial = 'si'\n[[layout]]\ndensity = 1\n[[layout.particle]]\n"
                    "material = 'au'\nmethod = 'centroid'\nshape = { type = 'mesh', file = "
                    "'cube.hd5' }\n"
                    "[detector]\ntype = 'flat'\npreset = 'pilatus_100k'\ndistance_mm = 1000\n"
                    "beam_center = [0, 0]"),
                scratch.path()));
        cube.resize(35);
        writeTable(cube);
        TRIGON_VERIFY_REFUSED("not closed",
                              formFactors(job + "method = 'centroid'", scratch.path()));
    }

    void gridRunsThroughQxFirst()
    {
        const Values found =
            formFactors("shape = { type = 'box', length = 3, width = 4, height = 5 }\n"
                        "[grid]\nqz_imag = 0.02\nqx = { min = 0, max = 3, count = 3 }\n"
                        "qy = { min = 0, max = 7, count = 70 }\n"
                        "qz = { min = 0, max = 9, count = 90 }");
        Values expected;
        for (int i = 0; i < 3 * 70 * 90; ++i) {
            const auto [z, rest] = std::div(i, 210);
            const auto [y, x] = std::div(rest, 3);
            expected.push_back(plainBox({{-1.5, -2, 0}, {1.5, 2, 5}},
                                        {x + 0.5, (y + 0.5) / 10, Complex((z + 0.5) / 10, 0.02)}));
        }
        expected.emplace_back(60);
        QCOMPARE_LT(formFactorError(found, expected), 0.3);
    }

    void badJobsAreRefused()
    {
        const std::string sphere = "shape = { type = 'sphere', radius = 1 }\n";
        TRIGON_VERIFY_REFUSED("either a list q or a [grid]", formFactors(sphere));
        TRIGON_VERIFY_REFUSED("meshes only", formFactors(sphere + "method = 'centroid'"));
        TRIGON_VERIFY_REFUSED(
            "same shape", formFactors(sphere + "q = [[1, 1, 1]]\nq_imag = [[0, 0, 0], [0, 0, 0]]"));
        TRIGON_VERIFY_REFUSED("shape.radius",
                              formFactors("shape = { type = 'sphere', radius = 0 }"));
    }
};

const bool registered = registerTest<FormFactorTest>();

} // namespace
} // namespace trigon::test

#include "form_factor_test.moc"
