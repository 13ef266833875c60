trigon_library(test_search
    SOURCES puzzles.cpp
    PUBLIC trigon::test_support trigon::search
    PRECOMPILED test)

trigon_tests(search SOURCES query_test.cpp LIBRARIES trigon::test_main trigon::test_search)

trigon_tests(gpu SOURCES gpu_query_test.cpp LIBRARIES trigon::test_search)
