find_package(HDF5 REQUIRED COMPONENTS C)
find_package(HighFive REQUIRED)

trigon_library(nbody_test_support
    SOURCES clouds.cpp reference.cpp runs.cpp
    PUBLIC trigon::test_support trigon::nbody
    PRECOMPILED test)

trigon_tests(nbody
    SOURCES
        analysis_test.cpp
        evolution_test.cpp
        force_test.cpp
        initial_test.cpp
        kernels_test.cpp
        ranks_test.cpp
        snapshot_test.cpp
        timeline_test.cpp
    LIBRARIES trigon::test_main trigon::nbody_test_support trigon::test_mpi trigon::cli
        HighFive::HighFive)
add_dependencies(trigon-nbody-tests trigon-engine)

trigon_tests(gpu SOURCES gravity_gpu_test.cpp LIBRARIES trigon::nbody_test_support trigon::test_mpi)
add_dependencies(trigon-gpu-tests trigon-engine)
