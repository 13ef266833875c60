#include "core/random.hpp"
#include "io/file_content.hpp"
#include "io/hdf5_lock.hpp"
#include "io/table_inspection.hpp"
#include "support/jobs.hpp"
#include "support/registry.hpp"
#include "support/scratch.hpp"
#include "tables.hpp"

#include <fitsio.h>
#include <fmt/format.h>
#include <hdf5.h>

namespace trigon::test {
namespace {

constexpr std::int64_t largeId = (std::int64_t{1} << 60) + 1;

/// Two rows, with a vector, a scaled column that has a null, text, an id and a flag.
std::string makeFits(const std::filesystem::path& path)
{
    fitsfile* file = nullptr;
    int status = 0;
    fits_create_diskfile(&file, path.c_str(), &status);
    fits_create_tbl(file, BINARY_TBL, 0, 0, nullptr, nullptr, nullptr, "CATALOG", &status);
    int number = 0;
    const auto add = [&](std::string name, std::string form, int code, auto values) {
        fits_insert_col(file, ++number, name.data(), form.data(), &status);
        fits_write_col(file, code, number, 1, 1, values.size(), static_cast<void*>(values.data()),
                       &status);
    };
    std::string first = "M 31";
    add("POS", "3E", TDOUBLE, std::array{1.0, 2.0, 3.0, 4.0, 5.0, 6.0});
    add("SCALED", "I", TINT, std::array{3, -1});
    add("NAME", "8A", TSTRING, std::array{first.data()});
    add("ID", "K", TLONGLONG, std::array{largeId, -largeId});
    add("GOOD", "L", TLOGICAL, std::array<char, 2>{0, 1});
    fits_write_key_dbl(file, "TSCAL2", 0.5, 3, nullptr, &status);
    fits_write_key_dbl(file, "TZERO2", 10, 3, nullptr, &status);
    fits_write_key_lng(file, "TNULL2", -1, nullptr, &status);
    fits_close_file(file, &status);
    return io::readContent(path);
}

/// Without `values`, the dataset is chunked and takes no room.
void addDataset(const std::filesystem::path& path, const char* name, hid_t type,
                const std::vector<hsize_t>& shape, const void* values)
{
    const hid_t file = std::filesystem::exists(path)
                           ? H5Fopen(path.c_str(), H5F_ACC_RDWR, H5P_DEFAULT)
                           : H5Fcreate(path.c_str(), H5F_ACC_EXCL, H5P_DEFAULT, H5P_DEFAULT);
    const hid_t links = H5Pcreate(H5P_LINK_CREATE);
    const hid_t storage = H5Pcreate(H5P_DATASET_CREATE);
    const hid_t space = H5Screate_simple(shape.size(), shape.data(), nullptr);
    H5Pset_create_intermediate_group(links, 1);
    H5Pset_chunk(storage, shape.size(), std::vector<hsize_t>(shape.size(), 1).data());
    const hid_t dataset = H5Dcreate2(file, name, type, space, links, storage, H5P_DEFAULT);
    if (values != nullptr) {
        H5Dwrite(dataset, type, H5S_ALL, H5S_ALL, H5P_DEFAULT, values);
    }
    for (const hid_t id : {dataset, space, storage, links, file}) {
        H5Idec_ref(id);
    }
}

template <typename T>
std::string makeNpy(std::string_view description, std::string_view shape, std::vector<T> values,
                    bool fortran = false)
{
    const std::string header = fmt::format("{{'descr': {}, 'fortran_order': {}, 'shape': {}, }}\n",
                                           description, fortran ? "True" : "False", shape);
    return std::string("\x93NUMPY\x01", 8) + static_cast<char>(header.size()) + '\0' + header +
           std::string(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T));
}

class BinaryTableTest : public QObject {
    Q_OBJECT

    Scratch scratch_;
    Sink sink_;
    const Columns positions_{{1, 4}, {2, 5}, {3, 6}};

private slots:
    void fits()
    {
        const std::string bytes = makeFits(scratch_ / "made.fits");
        for (const auto& file :
             {scratch_.write("odd[1]+2.dat", bytes), scratch_.write("packed", gzipped(bytes))}) {
            QCOMPARE(readColumns(file, "['pos[0]', 1, 'POS[2]']"), positions_);
            const Columns others = readColumns(file, "['scaled', 'good']");
            QVERIFY(others[0][0] == 11.5 && std::isnan(others[0][1]));
            QCOMPARE(others[1], (std::vector<double>{0, 1}));
            const Value report = io::inspectTable(file, sink_);
            QCOMPARE(report.at("preview.0.4").text(), "M 31");
            QCOMPARE(report.at("roles.y").text(), "POS[1]");
            TRIGON_VERIFY_REFUSED("\"NAME\" does not hold", readColumns(file, "'name'"));
        }
        const io::Table ids =
            readSource("file = 'packed'\ncolumns = { id = 'ID' }", scratch_.path());
        QCOMPARE(ids.columns[0].integers, (std::vector{largeId, -largeId}));
        QCOMPARE(ids.locate(1), "packed, row 2");
    }

    void lyingFitsIsRefused()
    {
        std::string bytes = makeFits(scratch_ / "sound.fits");
        TRIGON_VERIFY_REFUSED("no table",
                              readColumns(scratch_.write("t", bytes.substr(0, 2880)), "0"));
        bytes.replace(bytes.find("NAXIS2  =") + 10, 20, fmt::format("{:20}", 1'000'000'000'000));
        TRIGON_VERIFY_REFUSED("claims 1,000,000,000,000 rows",
                              readColumns(scratch_.write("t", bytes), "0"));
    }

    void hdf5ColumnsAndArrays()
    {
        const io::Hdf5Lock lock;
        const auto file = scratch_ / "arrays.h5";
        const std::array<float, 6> rows{1, 2, 3, 4, 5, 6};
        addDataset(file, "PartType0/Coordinates", H5T_NATIVE_FLOAT, {1, 3}, rows.data());
        addDataset(file, "PartType1/Coordinates", H5T_NATIVE_FLOAT, {2, 3}, rows.data());
        addDataset(file, "halos/mass", H5T_NATIVE_FLOAT, {6}, rows.data());
        addDataset(file, "huge", H5T_NATIVE_FLOAT, {1'000'000'000'000}, nullptr);
        QCOMPARE(readColumns(file, "['/PartType1/Coordinates[0]', 4, 5]"), positions_);
        QCOMPARE(readColumns(file, "'halos/mass/2 + mass'")[0][1], 3);
        QCOMPARE(io::inspectTable(file, sink_).at("roles.x").text(), "PartType1/Coordinates[0]");
        TRIGON_VERIFY_REFUSED("Did you mean \"halos/mass\"", readColumns(file, "'halos/mas'"));
        TRIGON_VERIFY_REFUSED("has 6 rows, but", readColumns(file, "[4, 'mass']"));
        TRIGON_VERIFY_REFUSED("of memory", readColumns(file, "'huge'"));
        const auto cut = scratch_.write("cut.h5", io::readContent(file, 900));
        TRIGON_VERIFY_REFUSED("cut short", readColumns(cut, "0"));
    }

    void hdf5CompoundTables()
    {
        struct Row {
            std::int64_t id;
            std::array<double, 3> position;
        };
        const io::Hdf5Lock lock;
        const hsize_t length = 3;
        const hid_t vector = H5Tarray_create2(H5T_NATIVE_DOUBLE, 1, &length);
        const hid_t type = H5Tcreate(H5T_COMPOUND, sizeof(Row));
        H5Tinsert(type, "id", offsetof(Row, id), H5T_NATIVE_INT64);
        H5Tinsert(type, "pos", offsetof(Row, position), vector);
        const std::array rows{Row{largeId, {1, 2, 3}}, Row{7, {4, 5, 6}}};
        addDataset(scratch_ / "rows.h5", "table", type, {2}, rows.data());
        H5Tclose(type);
        H5Tclose(vector);
        QCOMPARE(readColumns(scratch_ / "rows.h5", "['table/pos[0]', 'pos[1]', 3]"), positions_);
        QCOMPARE(readSource("file = 'rows.h5'\ncolumns = { id = 'id' }", scratch_.path())
                     .columns[0]
                     .integers[0],
                 largeId);
    }

    void npy()
    {
        const auto read = [&](const std::string& bytes, const char* columns = "[0, 1, 2]") {
            return readColumns(scratch_.write("t", bytes), columns);
        };
        QCOMPARE(read(makeNpy<double>("'<f8'", "(2, 3)", {1, 2, 3, 4, 5, 6})), positions_);
        QCOMPARE(read(makeNpy<float>("'<f4'", "(2, 3)", {1, 4, 2, 5, 3, 6}, true)), positions_);
        QCOMPARE(read(makeNpy<char>("'>i2'", "(2,)", {1, 0, -1, -2}), "0"), (Columns{{256, -2}}));
        QCOMPARE(read(makeNpy<float>("[('n', '<U1'), ('a', '<f4'), ('v', '<f4', (2,))]", "(2,)",
                                     {0, 1, 2, 3, 0, 4, 5, 6}),
                      "['a', 'v[0]', 'v[1]']"),
                 positions_);
        TRIGON_VERIFY_REFUSED("claims", read(makeNpy<double>("'<f8'", "(1000000000000, 3)", {1})));
        TRIGON_VERIFY_REFUSED("3 dimensions", read(makeNpy<double>("'<f8'", "(1, 1, 1)", {1})));
        TRIGON_VERIFY_REFUSED("objects", read(makeNpy<double>("'|O'", "(1,)", {1})));
    }

    void damagedNpyIsReadOrRefused()
    {
        constexpr std::string_view letters = "()[]', 0189<>fiuU";
        const std::string sound =
            makeNpy<float>("[('a', '<f4'), ('v', '<f4', (2,))]", "(2,)", {1, 2, 3, 4, 5, 6});
        Random random(3);
        for (int trial = 0; trial < 1000; ++trial) {
            std::string bytes = sound;
            bytes[random.below(bytes.size())] = letters[random.below(letters.size())];
            std::int64_t rows = 0;
            refusal([&] {
                rows = io::inspectTable(scratch_.write("t", bytes), sink_)["rows"].integer();
            });
            QVERIFY(rows < std::ssize(bytes));
        }
    }
};

const bool registered = registerTest<BinaryTableTest>();

} // namespace
} // namespace trigon::test

#include "binary_table_test.moc"
