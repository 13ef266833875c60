#include "io/snapshot.hpp"
#include "io/table/table_file.hpp"
#include "nbody/clouds.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"

#include <highfive/highfive.hpp>

namespace trigon::test {
namespace {

using Rows = std::vector<std::vector<double>>;

/// A box of 50 with the given particles, at rest but for 100 along x, and with no units or time.
HighFive::File bareSnapshot(const std::filesystem::path& path, const Rows& coordinates, int total,
                            int files = 1)
{
    const auto count = static_cast<int>(coordinates.size());
    HighFive::File file(path.string(), HighFive::File::Truncate);
    HighFive::Group header = file.createGroup("Header");
    header.createAttribute("BoxSize", std::vector<double>{50, 50, 50});
    header.createAttribute("Redshift", 3.0);
    header.createAttribute("NumFilesPerSnapshot", std::vector{files});
    header.createAttribute("NumPart_ThisFile", std::vector{0, count, 0});
    header.createAttribute("NumPart_Total", std::vector{0, total, 0});
    if (count > 0) {
        file.createDataSet("PartType1/Coordinates", coordinates);
        file.createDataSet("PartType1/Velocities", Rows(count, {100, 0, 0}));
        file.createDataSet("PartType1/Masses", std::vector<float>(count, 2));
    }
    return file;
}

Cloud read(const std::filesystem::path& file, std::optional<io::LengthUnit> unit = std::nullopt)
{
    const io::SnapshotReader reader(file, unit);
    const std::size_t count = reader.header().count;
    Cloud cloud{reader.header().box, std::vector<Vec3d>(count), std::vector<Vec3d>(count),
                std::vector<double>(count)};
    reader.readPositions(0, cloud.positions);
    reader.readVelocities(0, cloud.velocities);
    reader.readMasses(0, cloud.masses);
    return cloud;
}

class SnapshotTest : public QObject {
    Q_OBJECT
private slots:
    void writesGadgetsUnitsAndReadsThemBack()
    {
        Scratch scratch;
        Cloud cloud;
        cloud.add({1, 2, 3}, 5e10, {100, 0, 0});
        cloud.save(scratch / "a.hdf5", 0.25);
        {
            const HighFive::File file((scratch / "a.hdf5").string());
            QVERIFY(file.getDataSet("PartType1/Coordinates").read<Rows>() ==
                    (Rows{{1000, 2000, 3000}}));
            QVERIFY(file.getDataSet("PartType1/Velocities").read<Rows>() == (Rows{{200, 0, 0}}));
            QCOMPARE(
                file.getGroup("Header").getAttribute("MassTable").read<std::vector<double>>()[1],
                5.0);
        }
        const Cloud found = read(scratch / "a.hdf5");
        QCOMPARE(found.box, 20.0);
        QCOMPARE(found.positions[0].z, 3.0);
        QCOMPARE(found.velocities[0].x, 100.0);
        QCOMPARE(found.masses[0], 5e10);
    }

    void swiftCarriesNoHAndPeculiarVelocities()
    {
        Scratch scratch;
        {
            HighFive::File file = bareSnapshot(scratch / "a.hdf5", {{10, 60, -1}}, 1);
            file.getGroup("Header").createAttribute("Code", std::string("SWIFT"));
            file.getGroup("Header").createAttribute("Time", std::vector{0.002});
            file.getGroup("Header").createAttribute("Scale-factor", std::vector{0.25});
            file.createGroup("Cosmology").createAttribute("h", std::vector{0.5});
            HighFive::Group units = file.createGroup("Units");
            units.createAttribute("Unit length in cgs (U_L)", std::vector{3.08567758e24});
            units.createAttribute("Unit mass in cgs (U_M)", std::vector{1.989e43});
            units.createAttribute("Unit time in cgs (U_t)", std::vector{3.08567758e19});
        }
        const Cloud found = read(scratch / "a.hdf5");
        QCOMPARE(found.box, 25.0);
        QVERIFY(found.positions[0] == (Vec3d{5, 5, 24.5}));
        QCOMPARE(found.velocities[0].x, 100.0);
        QCOMPARE(found.masses[0], 1e10);
        QCOMPARE(io::SnapshotReader(scratch / "a.hdf5").header().scaleFactor, 0.25);
    }

    void siblingsJoinAndLoadAsATable()
    {
        Scratch scratch;
        bareSnapshot(scratch / "s.0.hdf5", {{1, 0, 0}, {2, 0, 0}}, 3, 3);
        bareSnapshot(scratch / "s.1.hdf5", {}, 3, 3);
        TRIGON_VERIFY_REFUSED("s.2.hdf5", read(scratch / "s.0.hdf5", io::LengthUnit::MpcOverH));
        bareSnapshot(scratch / "s.2.hdf5", {{3, 0, 0}}, 3, 3);
        TRIGON_VERIFY_REFUSED("length_unit", read(scratch / "s.0.hdf5"));

        Sink sink;
        const auto table = io::openTable(scratch / "s.0.hdf5", sink, io::LengthUnit::KpcOverH);
        std::vector<io::ColumnNeed> needs(table->layout().columns.size());
        needs[0].reals = needs[3].reals = true;
        const io::FileRows rows = table->read(needs, sink);
        QCOMPARE(table->layout().box.value(), 0.05);
        QCOMPARE_LT(relativeError(rows.columns[0].reals, {0.001, 0.002, 0.003}), 1e-15);
        QCOMPARE(rows.columns[3].reals[2], 50.0);
    }

    void refusesWhatItCannotUse()
    {
        Scratch scratch;
        const auto file = scratch / "a.hdf5";
        const auto unit = io::LengthUnit::MpcOverH;
        bareSnapshot(file, {{1, 0, 0}}, 2);
        TRIGON_VERIFY_REFUSED("NumPart_Total is 2", read(file, unit));
        bareSnapshot(file, {{1, 0, 0}, {std::nan(""), 0, 0}}, 2);
        TRIGON_VERIFY_REFUSED("row 1 of /PartType1/Coordinates", read(file, unit));
        bareSnapshot(file, {{1, 0, 0}}, 1)
            .getGroup("Header")
            .getAttribute("NumPart_Total")
            .write(std::vector{4, 1, 0});
        TRIGON_VERIFY_REFUSED("4 particles of type 0", read(file, unit));
        TRIGON_VERIFY_REFUSED("no HDF5 snapshot", read(scratch.write("text.hdf5", "1 2 3\n")));
    }
};

const bool registered = registerTest<SnapshotTest>();

} // namespace
} // namespace trigon::test

#include "snapshot_test.moc"
