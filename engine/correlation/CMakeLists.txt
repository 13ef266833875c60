find_package(PkgConfig REQUIRED)
pkg_check_modules(fftw3f REQUIRED IMPORTED_TARGET fftw3f)

trigon_library(correlation_model
    SOURCES
        catalog_source.cpp
        job.cpp
        triangle.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(correlation
    SOURCES
        catalog_loader.cpp
    PUBLIC trigon::correlation_model
    PRIVATE OpenMP::OpenMP_CXX PkgConfig::fftw3f)
