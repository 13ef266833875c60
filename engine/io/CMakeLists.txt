find_package(HDF5 REQUIRED COMPONENTS C)
find_package(HighFive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cfitsio REQUIRED IMPORTED_TARGET GLOBAL cfitsio)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_package(ZLIB REQUIRED)

trigon_library(io
    SOURCES
        checksum.cpp
        file_content.cpp
        frame_file.cpp
        hdf5_lock.cpp
        replace_file.cpp
        table/binary_table.cpp
        table/column_formula.cpp
        table/column_names.cpp
        table/fits_table.cpp
        table/hdf5_table.cpp
        table/npy_table.cpp
        table/table_file.cpp
        table/text_dialect.cpp
        table/text_fields.cpp
        table/text_number.cpp
        table/text_rows.cpp
        table/text_sample.cpp
        table/text_table.cpp
        table_inspection.cpp
        table_reader.cpp
        table_source.cpp
        text_encoding.cpp
    PUBLIC trigon::core
    PRIVATE HighFive::HighFive OpenMP::OpenMP_CXX PkgConfig::cfitsio PkgConfig::xxhash ZLIB::ZLIB)
