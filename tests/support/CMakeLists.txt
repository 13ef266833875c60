trigon_library(test_support
    SOURCES
        jobs.cpp
        registry.cpp
        scratch.cpp
    PUBLIC Qt6::Test trigon::core
    PRECOMPILED test)
target_include_directories(trigon_test_support PUBLIC ${PROJECT_SOURCE_DIR}/tests)

# Every test that needs a GPU joins this one program, so that it can be copied to a GPU host.
trigon_tests(gpu SOURCES gpu_main.cpp LIBRARIES trigon::device)

# The `main` of every other program without a window.
trigon_library(test_main SOURCES main.cpp PUBLIC trigon::test_support PRECOMPILED test)
