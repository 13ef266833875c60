trigon_tests(core
    SOURCES
        plumbing_test.cpp
        schema_test.cpp
    LIBRARIES trigon::test_main)
