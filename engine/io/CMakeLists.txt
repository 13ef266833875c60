find_package(HDF5 REQUIRED COMPONENTS C)
find_package(HighFive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cfitsio REQUIRED IMPORTED_TARGET GLOBAL cfitsio)
find_package(ZLIB REQUIRED)

trigon_library(io
    SOURCES
        file_content.cpp
        hdf5_lock.cpp
        table_source.cpp
        text_encoding.cpp
    PUBLIC trigon::core
    PRIVATE HighFive::HighFive OpenMP::OpenMP_CXX PkgConfig::cfitsio ZLIB::ZLIB)
