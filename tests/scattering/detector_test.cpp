#include "core/toml.hpp"
#include "io/file_content.hpp"
#include "io/frame_file.hpp"
#include "io/image_file.hpp"
#include "scattering/gisaxs_job.hpp"
#include "scattering/instrument.hpp"
#include "scattering/matrix.hpp"
#include "scattering/samples.hpp"
#include "scattering/solvers.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

namespace trigon::test {
namespace {

using namespace scattering;
using namespace std::string_literals;

/// Keeps the result in memory, but claims a file, as `run` has one.
class NamedStore : public ResultStore {
public:
    [[nodiscard]] std::filesystem::path path() const override { return "result.h5"; }
};

Instrument fromPoni(const std::string& detector)
{
    return makeInstrument({.poni = "a.poni"}, detector +
                                                  "\nDistance: 1.5\nPoni1: 0.02\nPoni2: 0.03\n"
                                                  "Rot1: 0.02\nRot2: -0.03\nRot3: 0.1\n");
}

std::vector<double> marked(const Array& image)
{
    std::vector<double> values = image.toDoubles();
    std::ranges::replace_if(values, [](double value) { return std::isnan(value); }, -1);
    return values;
}

class DetectorTest : public QObject {
    Q_OBJECT
private slots:
    void mapsDescribeThePixels()
    {
        Sink sink;
        Cache cache;
        NamedStore store;
        Context context(Device::Cpu, sink, cache, store);
        const std::string job =
            gisaxsJob("photons = 1e9\n[substrate]\nmaterial = 'si'\n[[layout]]\ndensity = 1e-4\n"
                      "[[layout.particle]]\nmaterial = 'au'\nshape = { type = 'sphere', radius = 3 "
                      "}\n[detector]\n"
                      "type = 'flat'\npreset = 'pilatus_300k'\ndistance_mm = 1720\nbeam_center = "
                      "[600.5, 100.5]");
        gisaxsSolver().solve(gisaxsKind().accept(parseToml(job), {}), context);
        const auto at = [&](const char* name, int row, int column) {
            return store.inMemory().at(name).at(row * 487 + column);
        };
        QCOMPARE_LT(std::abs(at("alpha_f", 600, 100) + 0.2), 1e-7);
        QCOMPARE_LT(std::abs(at("qz", 600, 100)), 1e-12);
        QCOMPARE_LT(std::abs(at("solid_angle", 600, 100) / 1e-8 - 1), 1e-6);
        QCOMPARE_LT(std::abs(at("phi_f", 600, 0) - std::atan(0.01) / degree), 1e-5);
        QCOMPARE_LT(std::abs(at("counts", 9, 9) * std::sin(0.2 * degree) /
                                 (1e9 * at("intensity", 9, 9) * at("solid_angle", 9, 9)) -
                             1),
                    1e-6);
        QCOMPARE(at("mask", 194, 3) + at("mask", 212, 3), 0.0);
        QCOMPARE(at("mask", 195, 3) + at("mask", 211, 3), 2.0);
        QVERIFY(std::isnan(at("intensity", 200, 3)) && std::isnan(at("counts", 200, 3)));
    }

    void poniOrientationsAgreeWithPyFai()
    {
        // Pixel (10, 20) by pyFAI 2026.9's calc_pos_zyx, as t1, t2 and t3 in mm.
        const std::array<Vec3d, 4> expected{{{120.9214, 92.7614, 1495.4815},
                                             {128.6241, 16.4525, 1497.0149},
                                             {26.3280, 6.1886, 1500.1001},
                                             {18.6253, 82.4975, 1498.5667}}};
        for (int orientation = 1; orientation <= 4; ++orientation) {
            const Instrument instrument =
                fromPoni(fmt::format("poni_version: 2.1\nDetector: Pilatus300k\n"
                                     "Detector_config: {{\"orientation\": {}}}",
                                     orientation));
            const auto [corner, down, across] = *instrument.detector.plane();
            QCOMPARE_LT(length(corner + 10.5 * down + 20.5 * across - expected.at(orientation - 1)),
                        1e-3);
            QCOMPARE(instrument.model->name, "pilatus_300k");
            const auto back =
                instrument.detector.locate(instrument.detector.direction({10.5, 20.5}));
            QCOMPARE(instrument.detector.pixelAt(back).value_or(-1), 10 * 487 + 20);
        }
    }

    void poniFilesOfAllVersionsAreRead()
    {
        const Instrument first =
            fromPoni("# Nota: C-Order\r\nDetector: Eiger2_4M\r\nPixelSize1: 7.5e-05\r\n"
                     "PixelSize2: 7.5e-05\r\nSplineFile: None\r\nWavelength: 1e-10\r");
        QCOMPARE(first.detector.rows(), 2162);
        QCOMPARE(*first.wavelength, 0.1);
        const Instrument second =
            fromPoni("poni_version: 2\nDetector: Detector\nDetector_config: {\"pixel1\": "
                     "1e-4, \"pixel2\": 2e-4, \"max_shape\": [30, 40]}");
        QCOMPARE(second.detector.columns(), 40);
        QCOMPARE(length(second.detector.plane()->across), 0.2);
        TRIGON_VERIFY_REFUSED("spline", fromPoni("SplineFile: frelon.spline"));
        TRIGON_VERIFY_REFUSED("spline", fromPoni("Detector_config: {\"splineFile\": \"a\"}"));
        TRIGON_VERIFY_REFUSED("shape and pixel size", fromPoni("Detector: Mystery"));
        TRIGON_VERIFY_REFUSED("damaged", fromPoni("Detector_config: {oops}"));
    }

    void savedFramesReadBack()
    {
        Scratch scratch;
        const Array image(std::vector<float>{0, 1.5, NAN, 3, 4e9, 5}, {2, 3}, "");
        for (const char* name : {"frame.tif", "frame.edf"}) {
            io::writeImage(scratch / name, image);
            const Array back = io::readImage(scratch / name);
            QVERIFY(back.shape() == image.shape());
            QCOMPARE(marked(back), marked(image));
        }
        const std::string whole = io::readContent(scratch / "frame.edf");
        TRIGON_VERIFY_REFUSED("cut short",
                              io::readImage(scratch.write("short.edf", whole.substr(0, 520))));
        TRIGON_VERIFY_REFUSED("no TIFF, EDF", io::readImage(scratch.write("text.tif", "hello")));
    }

    void detectorFormatsAreDecoded()
    {
        Scratch scratch;
        const auto cbf = scratch.write(
            "a.cbf",
            "###CBF\r\nconversions=x-CBF_BYTE_OFFSET\r\nX-Binary-Size-Fastest-Dimension: 2\r\n"
            "X-Binary-Size-Second-Dimension: 2\r\n\x0C\x1A\x04\xD5"
            "\x05\xFA\x80\x01\x01\x80\x00\x80\x00\x00\x01\x00"s);
        QCOMPARE(marked(io::readImage(cbf)), (std::vector<double>{5, -1, 256, 65792}));
        const auto edf =
            scratch.write("a.edf", "{\nByteOrder = HighByteFirst ;\nDataType = UnsignedShort ;\n"
                                   "Dim_1 = 2 ;\nDim_2 = 1 ;\n}\n\x01\x02\xFF\xFF");
        QCOMPARE(marked(io::readImage(edf)), (std::vector<double>{258, -1}));

        Frame nexus;
        nexus.put("entry/instrument/pixel_mask", {std::vector<std::int32_t>{9, 9}, {1, 2}, ""});
        nexus.put("entry/scan/data", {std::vector<std::int32_t>{7, -2, 8, 8}, {2, 1, 2}, ""});
        io::FrameFileWriter writer(scratch / "a.nxs");
        writer.write(nexus);
        writer.commit();
        QCOMPARE(marked(io::readImage(scratch / "a.nxs")), (std::vector<double>{7, -1}));
    }
};

const bool registered = registerTest<DetectorTest>();

} // namespace
} // namespace trigon::test

#include "detector_test.moc"
