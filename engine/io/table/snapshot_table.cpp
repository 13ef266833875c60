#include "io/snapshot.hpp"
#include "io/table/binary_table.hpp"

#include <algorithm>

namespace trigon::io {
namespace {

/// A snapshot's particles under the file's own names, but in Mpc/h, peculiar km/s and Msun/h.
class SnapshotTable final : public BinaryTable {
public:
    SnapshotTable(const std::filesystem::path& file, std::optional<LengthUnit> lengthUnit)
        : BinaryTable(file, "HDF5"), reader_(file, lengthUnit)
    {
        const std::size_t rows = reader_.header().count;
        for (const char* vector : {"PartType1/Coordinates", "PartType1/Velocities"}) {
            for (std::size_t axis = 0; axis < 3; ++axis) {
                addColumn({elementName(vector, axis)}, rows);
            }
        }
        addColumn({"PartType1/Masses"}, rows);
        addColumn({"PartType1/ParticleIDs", ColumnType::Integer}, rows);
        editLayout().box = reader_.header().box;
    }

protected:
    void readReals(std::size_t column, std::size_t firstRow, std::span<double> values) override
    {
        if (column == massColumn) {
            reader_.readMasses(firstRow, values);
        } else if (column == idColumn) {
            std::ranges::copy(ids(firstRow, values.size()), values.begin());
        } else {
            std::vector<Vec3d> vectors(values.size());
            const auto read =
                column < 3 ? &SnapshotReader::readPositions : &SnapshotReader::readVelocities;
            (reader_.*read)(firstRow, vectors);
            std::ranges::transform(vectors, values.begin(),
                                   [column](Vec3d v) { return v[static_cast<int>(column % 3)]; });
        }
    }

    void readIntegers(std::size_t /*column*/, std::size_t firstRow,
                      std::span<std::int64_t> values) override
    {
        std::ranges::copy(ids(firstRow, values.size()), values.begin());
    }

private:
    static constexpr std::size_t massColumn = 6;
    static constexpr std::size_t idColumn = 7;

    [[nodiscard]] std::vector<std::uint64_t> ids(std::size_t firstRow, std::size_t count) const
    {
        std::vector<std::uint64_t> values(count);
        reader_.readIds(firstRow, values);
        return values;
    }

    SnapshotReader reader_;
};

} // namespace

std::unique_ptr<TableFile> openSnapshotTable(const std::filesystem::path& file,
                                             std::optional<LengthUnit> lengthUnit)
{
    return isSnapshot(file) ? std::make_unique<SnapshotTable>(file, lengthUnit) : nullptr;
}

} // namespace trigon::io
