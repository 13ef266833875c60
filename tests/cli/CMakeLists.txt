find_package(HighFive REQUIRED)
find_package(ZLIB REQUIRED)

trigon_tests(cli SOURCES commands_test.cpp LIBRARIES trigon::test_main trigon::cli)
trigon_tests(cli
    SOURCES format1_test.cpp full_disk_test.cpp limits_test.cpp
    LIBRARIES trigon::test_mpi HighFive::HighFive ZLIB::ZLIB)
add_dependencies(trigon-cli-tests trigon-engine)
target_compile_definitions(trigon-cli-tests PRIVATE TRIGON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
