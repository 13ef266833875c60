trigon_library(test_mpi
    SOURCES launch.cpp
    PUBLIC trigon::test_support
    PRIVATE trigon::io
    PRECOMPILED test)
target_compile_definitions(trigon_test_mpi PRIVATE TRIGON_MPIEXEC="${MPIEXEC_EXECUTABLE}")
add_dependencies(trigon_test_mpi trigon-engine)

add_executable(trigon-ranks-probe ranks_probe.cpp)
target_link_libraries(trigon-ranks-probe PRIVATE trigon::parallel)
trigon_use_precompiled_header(trigon-ranks-probe standard)

add_executable(trigon-grid-probe grid_probe.cpp)
target_link_libraries(trigon-grid-probe PRIVATE trigon::parallel)
trigon_use_precompiled_header(trigon-grid-probe standard)

trigon_tests(mpi
    SOURCES
        dealing_test.cpp
        endings_test.cpp
        grid_test.cpp
        query_ranks_test.cpp
        same_results_test.cpp
    LIBRARIES trigon::test_main trigon::test_mpi trigon::test_search trigon::cli)
add_dependencies(trigon-mpi-tests trigon-grid-probe trigon-ranks-probe)
