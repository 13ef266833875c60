find_package(HDF5 REQUIRED COMPONENTS C)
find_package(ZLIB REQUIRED)

trigon_tests(io
    SOURCES
        binary_table_test.cpp
        table_reader_test.cpp
        tables.cpp
        text_table_test.cpp
    LIBRARIES trigon::test_main trigon::io HDF5::HDF5 PkgConfig::cfitsio ZLIB::ZLIB)
