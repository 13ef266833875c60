trigon_library(test_tracking
    SOURCES plain_seeding.cpp trials.cpp
    PUBLIC trigon::test_support trigon::tracking
    PRECOMPILED test)

trigon_tests(tracking
    SOURCES hit_files_test.cpp seeding_ranks_test.cpp seeding_test.cpp
    LIBRARIES trigon::test_main trigon::test_mpi trigon::test_tracking trigon::device)

trigon_tests(gpu SOURCES gpu_seeding_test.cpp LIBRARIES trigon::test_tracking)
