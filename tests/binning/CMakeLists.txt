trigon_tests(core SOURCES slots_test.cpp LIBRARIES trigon::binning)
