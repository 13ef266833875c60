find_package(Qt6 REQUIRED COMPONENTS Test)
# Qt defines a macro that differs from folder to folder, which a precompiled header cannot serve.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

trigon_precompiled_header(test HEADERS <QTest> <QSignalSpy> <QProcess> <QTemporaryDir> LIBRARIES Qt6::Test)

# trigon_tests(PROGRAM SOURCES file... [LIBRARIES target...] [PRECOMPILED name])
#
# Adds the files to the program trigon-PROGRAM-tests, which the first call creates. Each
# NAME_test.cpp registers one Qt Test class and becomes the CTest test FOLDER/NAME.
function(trigon_tests program)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;LIBRARIES")
    set(target trigon-${program}-tests)
    if(NOT TARGET ${target})
        add_executable(${target})
        set_target_properties(${target} PROPERTIES AUTOMOC ON)
        target_link_libraries(${target} PRIVATE trigon::test_support)
        trigon_use_precompiled_header(${target} ${arg_PRECOMPILED} test)
    endif()
    target_sources(${target} PRIVATE ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${arg_LIBRARIES})

    cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
    foreach(source IN LISTS arg_SOURCES)
        if(source MATCHES "^(.*)_test\\.cpp$")
            set(test ${folder}/${CMAKE_MATCH_1})
            add_test(NAME ${test} COMMAND ${target} ${test})
            set_tests_properties(${test} PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
        endif()
    endforeach()
endfunction()

add_subdirectory(support)
add_subdirectory(core)
add_subdirectory(binning)
add_subdirectory(spatial)
add_subdirectory(cli)
if(TRIGON_APP)
    add_subdirectory(gui)
    add_subdirectory(views)
endif()
add_subdirectory(io)
add_subdirectory(correlation)
add_subdirectory(scattering)
