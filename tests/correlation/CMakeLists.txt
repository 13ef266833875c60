trigon_tests(correlation
    SOURCES
        catalog_test.cpp
    LIBRARIES trigon::test_main trigon::correlation OpenMP::OpenMP_CXX)
