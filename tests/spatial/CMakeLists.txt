trigon_tests(core SOURCES kd_tree_test.cpp LIBRARIES trigon::spatial)
