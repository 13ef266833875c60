trigon_tests(core
    SOURCES
        schema_test.cpp
    LIBRARIES trigon::test_main)
