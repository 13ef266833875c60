find_package(Qt6 REQUIRED COMPONENTS Svg)
find_package(VTK REQUIRED COMPONENTS IOXML)

# A library, so that its dependencies do not change how the other window tests are compiled.
trigon_library(test_readers SOURCES readers.cpp PUBLIC Qt6::Widgets
    PRIVATE trigon::vtk Qt6::Svg VTK::IOXML PRECOMPILED window)
trigon_tests(gui
    SOURCES
        data_files_test.cpp
        exporting_test.cpp
        figure_files_test.cpp
    LIBRARIES trigon::test_readers)
target_include_directories(trigon_test_readers PRIVATE ${PROJECT_SOURCE_DIR}/tests)
