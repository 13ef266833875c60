cmake_minimum_required(VERSION 3.28)
project(Trigon VERSION 0.1.0 LANGUAGES C CXX)

option(TRIGON_CUDA "Build the CUDA kernels" OFF)
option(TRIGON_APP "Build the window" ON)
option(TRIGON_TESTS "Build the tests" ON)

include(cmake/compiler.cmake)
include(cmake/targets.cmake)

add_subdirectory(engine)
if(TRIGON_APP)
    add_subdirectory(views)
    add_subdirectory(app)
endif()
if(TRIGON_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
