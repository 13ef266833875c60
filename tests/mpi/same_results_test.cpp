#include "mpi/launch.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

namespace trigon::test {
namespace {

constexpr auto catalogs = "data = { generate = 'cosmic_web', count = 1500 }\nbox = 100\n"
                          "randoms = { count = 2500, seed = 2 }\n";
constexpr auto sides = "kind = 'triplets'\nmode = 'sides'\nbins.r1.edges = [2, 6, 10, 14]\n"
                       "bins.r2.edges = [2, 6, 10, 14]\nbins.r3.edges = [2, 6, 10, 14]\n";
constexpr auto pyramids =
    "kind = 'gisaxs'\nsubstrate.material = 'si'\n"
    "materials = { si = { delta = 5e-6, beta = 8e-8 }, au = { delta = 3e-5, beta = 2e-6 } }\n"
    "layout = [{ density = 1e-4, particle = [{ material = 'au', shape = { type = 'pyramid', "
    "length = 12, width = 12, height = 7, angle = 60 } }] }]\n"
    "detector = { type = 'angles', alpha_f = { min = 0, max = 1.5, count = 250 }, "
    "phi_f = { min = -1, max = 1, count = 230 } }\n";
constexpr auto formFactor =
    "kind = 'formfactor'\n"
    "shape = { type = 'pyramid', length = 9, width = 7, height = 4, angle = 60 }\n";

class SameResultsTest : public QObject {
    Q_OBJECT
private slots:
    void threeRanksGiveWhatOneDoes_data()
    {
        QTest::addColumn<QString>("job");
        QTest::addColumn<double>("tolerance");
        const auto count = [](const char* name, const QString& job) {
            QTest::newRow(name) << catalogs + job << 1e-9;
        };
        // Checkpoints after every batch make the ranks meet as often as they can.
        count("pairs", "kind = 'pairs'\nmode = 'r'\njackknife = 5\ncheckpoint_minutes = 0\n"
                       "bins.r = { min = 1, max = 30, count = 6 }\n");
        count("direct", sides + QString("algorithm = 'direct'\njackknife = 4\n"
                                        "bins.xi_r = { min = 1, max = 15, count = 5 }\n"));
        count("bits", sides + QString("algorithm = 'bits'\n"));
        count("tree", sides + QString("algorithm = 'direct'\nslop = 0.5\n"));
        count("part", sides + QString("part = [1, 3]\n"));
        count("multipoles", "kind = 'multipoles'\nell_max = 3\ncheckpoint_minutes = 0\n"
                            "bins.r = { min = 6, max = 22, count = 3 }\n");

        const auto scatter = [](const char* name, const QString& job) {
            QTest::newRow(name) << job << 1e-6; // images are float32
        };
        scatter("tiles", pyramids + QString("beam = { wavelength = 0.12, alpha_i = 0.3 }\n"
                                            "evaluation = 'direct'\n"));
        scatter("frames, then tiles",
                pyramids + QString("beam.wavelength = 0.12\nscan.parameter = 'alpha_i'\n"
                                   "scan.values = [0.1, 0.2, 0.3, 0.4]\n"));
        scatter("grid", formFactor + QString("grid.qx = { min = -1, max = 1, count = 37 }\n"
                                             "grid.qy = { min = -1, max = 1, count = 41 }\n"
                                             "grid.qz = { min = 0, max = 2, count = 150 }\n"));
        scatter(
            "interpolated grid",
            "kind = 'formfactor'\nshape = { type = 'prism', sides = 200, edge = 0.1, height = 3 }\n"
            "grid.qx = { min = -1, max = 1, count = 60 }\n"
            "grid.qy = { min = -1, max = 1, count = 70 }\n"
            "grid.qz = { min = 0, max = 2, count = 80 }\n");
        scatter("fewer items than ranks", formFactor + QString("q = [[0.1, 0.2, 0.3]]\n"));
    }

    void threeRanksGiveWhatOneDoes()
    {
        QFETCH(const QString, job);
        QFETCH(const double, tolerance);
        const Scratch folder;
        QCOMPARE(differenceOnRanks(3, job.toStdString(), folder.path(), tolerance), QString());
    }

    void differencesAreSeen()
    {
        const auto frame = [](std::int64_t count, double sum) {
            return Frame{{{"count", Array::scalar(count)}, {"sum", Array::scalar(sum)}}, {}};
        };
        QCOMPARE(difference(frame(1, 2 + 1e-12), frame(1, 2)), QString());
        QVERIFY(difference(frame(2, 2), frame(1, 2)).startsWith("count"));
        QVERIFY(difference(frame(1, 2.001), frame(1, 2)).startsWith("sum"));
        QVERIFY(difference({}, frame(1, 2)).contains("missing"));
    }
};

const bool registered = registerTest<SameResultsTest>();

} // namespace
} // namespace trigon::test

#include "same_results_test.moc"
