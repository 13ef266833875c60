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
        table_source.cpp
        text_encoding.cpp
    PUBLIC trigon::core
    PRIVATE HighFive::HighFive OpenMP::OpenMP_CXX PkgConfig::cfitsio PkgConfig::xxhash ZLIB::ZLIB)
