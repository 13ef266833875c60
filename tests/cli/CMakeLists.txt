trigon_tests(cli SOURCES commands_test.cpp LIBRARIES trigon::test_main trigon::cli)
add_dependencies(trigon-cli-tests trigon-engine)
target_compile_definitions(trigon-cli-tests PRIVATE TRIGON_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
