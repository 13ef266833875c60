trigon_tests(correlation
    SOURCES
        catalog_test.cpp
    LIBRARIES trigon::test_main trigon::correlation OpenMP::OpenMP_CXX)

trigon_library(correlation_checks
    SOURCES
        brute_force.cpp
        scenes.cpp
    PUBLIC trigon::correlation trigon::test_support
    PRECOMPILED test)
trigon_tests(correlation
    SOURCES
        counts_test.cpp
        estimators_test.cpp
        running_test.cpp
    LIBRARIES trigon::correlation_checks)
trigon_tests(gpu SOURCES gpu_counts_test.cpp LIBRARIES trigon::correlation_checks)
