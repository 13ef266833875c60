find_package(MPI REQUIRED COMPONENTS C GLOBAL)
find_library(fftw_mpi_library fftw3f_mpi REQUIRED)
find_library(fftw_threads_library fftw3f_threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fftw3f REQUIRED IMPORTED_TARGET GLOBAL fftw3f)

trigon_library(parallel
    SOURCES
        balancer.cpp
        communicator.cpp
        group.cpp
        launch.cpp
        multisection.cpp
        process_grid.cpp
        relay_mesh.cpp
        row_stream.cpp
        slab_fourier.cpp
        watch.cpp
        world.cpp
    PUBLIC trigon::core MPI::MPI_C
    PRIVATE ${fftw_mpi_library} ${fftw_threads_library} PkgConfig::fftw3f)
target_compile_definitions(trigon_parallel PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
