find_package(MPI REQUIRED COMPONENTS C GLOBAL)

trigon_library(parallel
    SOURCES
        communicator.cpp
        launch.cpp
        watch.cpp
        world.cpp
    PUBLIC trigon::core MPI::MPI_C)
target_compile_definitions(trigon_parallel PUBLIC OMPI_SKIP_MPICXX MPICH_SKIP_MPICXX)
