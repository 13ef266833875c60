#include "core/message.hpp"
#include "io/image_file.hpp"
#include "mpi/launch.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <QTest>

#include <fmt/format.h>
#include <highfive/H5File.hpp>
#include <zlib.h>

namespace trigon::test {
namespace {

constexpr std::size_t trillion = 1'000'000'000'000;

std::string fitsHeader(const std::vector<std::pair<std::string, std::string>>& keys)
{
    std::string cards;
    for (const auto& [key, value] : keys) {
        cards += fmt::format("{:<8}= {:<70}", key,
                             value.starts_with('\'') ? value : fmt::format("{:>20}", value));
    }
    return fmt::format("{:<2880}", cards + "END");
}

/// It takes no room, since it is never written.
void addHollowDataset(HighFive::File& file, const std::string& name,
                      const std::vector<std::size_t>& shape)
{
    HighFive::DataSetCreateProps chunked;
    chunked.add(HighFive::Chunking(std::vector<hsize_t>(shape.size(), 1)));
    file.createDataSet<double>(name, HighFive::DataSpace(shape), chunked);
}

QString pairsOf(const QString& data)
{
    return "kind = 'pairs'\nmode = 'r'\nbins.r.edges = [0, 1]\ndata = " + data;
}

/// Small files that claim to be huge, and jobs that are, in an engine that may have 1 GB.
class LimitsTest : public QObject {
    Q_OBJECT
private slots:
    void initTestCase()
    {
        const std::string header =
            fmt::format("{{'descr': '<f8', 'fortran_order': False, 'shape': ({}, 3)}}", trillion);
        folder_.write("rows.npy", std::string("\x93NUMPY\1\0", 8) +
                                      static_cast<char>(header.size()) + '\0' + header);
        folder_.write("rows.fits", fitsHeader({{"SIMPLE", "T"}, {"BITPIX", "8"}, {"NAXIS", "0"}}) +
                                       fitsHeader({{"XTENSION", "'BINTABLE'"},
                                                   {"BITPIX", "8"},
                                                   {"NAXIS", "2"},
                                                   {"NAXIS1", "24"},
                                                   {"NAXIS2", std::to_string(trillion)},
                                                   {"PCOUNT", "0"},
                                                   {"GCOUNT", "1"},
                                                   {"TFIELDS", "1"},
                                                   {"TFORM1", "'3D'"}}));
        folder_.write("lying.stl", std::string(80, '\0') + "\xFF\xFF\xFF\x7F");
        folder_.write("lying.ply", "ply\nformat ascii 1.0\nelement vertex 2000000000\n"
                                   "property float x\nend_header\n1\n");
        folder_.write("lying.poni",
                      "Distance: 1\nPoni1: 0\nPoni2: 0\nDetector_config: {\"pixel1\": "
                      "1e-4, \"pixel2\": 1e-4, \"max_shape\": [2000000, 2000000]}\n");
        writeBomb();
        writeHdf5Files();
    }

    void aJobIsRefused_data()
    {
        QTest::addColumn<QString>("job");
        QTest::addColumn<QString>("words");
        QTest::newRow("npy") << pairsOf("{ file = 'rows.npy' }") << "header claims";
        QTest::newRow("FITS") << pairsOf("{ file = 'rows.fits' }") << "header claims";
        QTest::newRow("HDF5") << pairsOf("{ file = 'rows.h5' }") << "of memory";
        QTest::newRow("gzip") << pairsOf("{ file = 'bomb.txt.gz' }") << "of memory";
        QTest::newRow("snapshot as a table") << pairsOf("{ file = 'snap.h5' }") << "of memory";
        QTest::newRow("snapshot") << "kind = 'halos'\nsnapshot = 'snap.h5'" << "of memory";
        QTest::newRow("made points")
            << "box = 9\n" + pairsOf("{ count = 1000000000 }") << "of memory";
        QTest::newRow("axis") << "kind = 'pairs'\nmode = 'r'\nbox = 9\ndata.count = 9\n"
                                 "bins.r = { min = 0, max = 1, count = 100000000 }"
                              << "fewer bins";
        const QString axis = " = { min = 0.1, max = 1, count = 10000 }\n";
        QTest::newRow("bins")
            << "kind = 'triplets'\nmode = 'ruv'\nbox = 9\ndata.count = 9\nbins.r" + axis +
                   "bins.u" + axis + "bins.v" + axis
            << "fewer bins";
        QTest::newRow("grid") << "kind = 'formfactor'\nshape = { type = 'sphere', radius = 1 }\n"
                                 "grid.qx" +
                                     axis + "grid.qy" + axis + "grid.qz" + axis
                              << "fewer points";
        const QString mesh = "kind = 'formfactor'\nq = [[0, 0, 1]]\nshape.type = 'mesh'\n";
        QTest::newRow("STL") << mesh + "shape.file = 'lying.stl'" << "header promises";
        QTest::newRow("PLY") << mesh + "shape.file = 'lying.ply'" << "header promises";
        QTest::newRow("HDF5 mesh") << mesh + "shape.file = 'mesh.h5'" << "of memory";
        QTest::newRow("detector")
            << "kind = 'gisaxs'\nbeam = { wavelength = 0.1, alpha_i = 0.2 }\n"
               "materials.si = { delta = 5e-6, beta = 0 }\nsubstrate.material = 'si'\n"
               "layout = [{ density = 1e-4, particle = [{ material = 'si', shape = { type = "
               "'sphere', radius = 1 } }] }]\ndetector = { type = 'flat', poni = 'lying.poni' }"
            << "fewer pixels";
    }

    void aJobIsRefused()
    {
#ifdef TRIGON_SANITIZED
        QSKIP("ASan needs terabytes of address space.");
#endif
        QFETCH(const QString, job);
        QFETCH(const QString, words);
        folder_.write("job.toml", job.toStdString());
        const Launched run =
            launchLimited("-v 1000000", "run job.toml -o out.h5 --device cpu", folder_.path());
        QVERIFY2(run.status == 2 && run.output.contains(words), qPrintable(run.output));
        QVERIFY(!exists(folder_ / "out.h5") && !exists(folder_ / "out.h5.part"));
    }

    void anImageIsRefused()
    {
        const auto edf = [&](int side) {
            return folder_.write(
                "a.edf",
                fmt::format("{{\nDataType = Float;\nDim_1 = {0};\nDim_2 = {0};\n}}\n1234", side));
        };
        TRIGON_VERIFY_REFUSED("of memory", io::readImage(edf(10'000'000)));
        TRIGON_VERIFY_REFUSED("cut short", io::readImage(edf(5000)));
        TRIGON_VERIFY_REFUSED("of memory", io::readImage(folder_ / "result.h5"));
    }

    void aResultIsRefused()
    {
        const auto output = [&](const QStringList& arguments) {
            const Launched run = launch(1, "trigon-engine", arguments, folder_.path());
            return run.status == 2 ? run.output : QString();
        };
        QVERIFY(output({"merge", "result.h5", "-o", "out.h5"}).contains("of memory"));
        QVERIFY(output({"inspect", "loop.h5"}).contains("contain themselves"));
    }

    void aMessageIsRefusedBeforeItsBodyComes()
    {
        MessageReader reader;
        reader.feed(std::string(16, '\x7F'));
        TRIGON_VERIFY_REFUSED("damaged", reader.next());
    }

private:
    /// 4 GB of blank lines in 4 MB.
    void writeBomb()
    {
        const std::string lines(std::size_t{1} << 22U, '\n');
        gzFile member = gzopen((folder_ / "member.gz").c_str(), "wb");
        gzwrite(member, lines.data(), lines.size());
        gzclose(member);
        QFile packed(folder_ / "member.gz");
        QVERIFY(packed.open(QIODevice::ReadOnly));
        folder_.write("bomb.txt.gz", packed.readAll().repeated(1000).toStdString());
    }

    void writeHdf5Files()
    {
        const auto create = [&](const char* name) {
            return HighFive::File((folder_ / name).string(), HighFive::File::Truncate);
        };
        HighFive::File rows = create("rows.h5");
        addHollowDataset(rows, "points", {trillion, 3});
        HighFive::File mesh = create("mesh.h5");
        addHollowDataset(mesh, "shape_def", {trillion, 7});

        HighFive::File snapshot = create("snap.h5");
        HighFive::Group header = snapshot.createGroup("Header");
        header.createAttribute("NumPart_ThisFile", std::vector<std::size_t>{0, 500'000'000});
        header.createAttribute("MassTable", std::vector<double>{0, 1});
        for (const char* name : {"BoxSize", "Time", "UnitLength_in_cm"}) {
            header.createAttribute(name, 1.0);
        }
        addHollowDataset(snapshot, "PartType1/Coordinates", {500'000'000, 3});

        HighFive::File result = create("result.h5");
        result.createAttribute("trigon_format", 1);
        addHollowDataset(result, "counts", {10'000'000, 10'000'000});
        HighFive::File loop = create("loop.h5");
        loop.createAttribute("trigon_format", 1);
        loop.createSoftLink("again", "/");
    }

    Scratch folder_;
};

const bool registered = registerTest<LimitsTest>();

} // namespace
} // namespace trigon::test

#include "limits_test.moc"
