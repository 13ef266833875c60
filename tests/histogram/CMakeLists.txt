trigon_library(histogram_checks
    SOURCES plain_histogram.cpp
    PUBLIC trigon::histogram trigon::test_support
    PRECOMPILED test)

trigon_tests(histogram
    SOURCES
        binnings_test.cpp
        counter_test.cpp
        histogram_job_test.cpp
        launch_test.cpp
    LIBRARIES trigon::test_main trigon::histogram_checks)

trigon_tests(gpu SOURCES gpu_strategies_test.cpp LIBRARIES trigon::histogram_checks)
trigon_tests(mpi SOURCES shared_rows_test.cpp)
