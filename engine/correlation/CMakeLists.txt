find_package(PkgConfig REQUIRED)
pkg_check_modules(fftw3f REQUIRED IMPORTED_TARGET fftw3f)
find_library(fftw3f_threads fftw3f_threads HINTS ${fftw3f_LIBRARY_DIRS} REQUIRED)

trigon_library(correlation_model
    SOURCES
        catalog_source.cpp
        job.cpp
        triangle.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(correlation
    SOURCES
        catalog_columns.cpp
        catalog_conversion.cpp
        catalog_loader.cpp
        comoving_distance.cpp
        cosmic_web.cpp
    PUBLIC trigon::correlation_model
    PRIVATE OpenMP::OpenMP_CXX PkgConfig::fftw3f ${fftw3f_threads})
