trigon_library(test_parsers
    SOURCES parsers.cpp
    PRIVATE
        trigon::correlation_model
        trigon::histogram_model
        trigon::io
        trigon::nbody_model
        trigon::scattering_model
        trigon::search_model
        trigon::session
        trigon::tracking_model)
target_include_directories(trigon_test_parsers PUBLIC ${PROJECT_SOURCE_DIR}/tests)

trigon_tests(cli SOURCES corpus_test.cpp LIBRARIES trigon::test_parsers OpenMP::OpenMP_CXX)

if(TRIGON_SANITIZE)
    # Only the parsers report their coverage, which would slow the solvers' tests down.
    foreach(library core io scattering_model session)
        target_compile_options(trigon_${library} PRIVATE
            -fsanitize-coverage=inline-8bit-counters,pc-table,trace-cmp)
    endforeach()
    add_executable(trigon-fuzz fuzz_main.cpp)
    target_link_libraries(trigon-fuzz PRIVATE trigon::test_parsers)
    target_link_options(trigon-fuzz PRIVATE -fsanitize=fuzzer)
endif()
