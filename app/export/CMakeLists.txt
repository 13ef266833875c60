find_package(Qt6 REQUIRED COMPONENTS Svg)
find_package(VTK REQUIRED COMPONENTS IOXML)

# What turns views into files. It knows no workspace.
trigon_library(export
    SOURCES
        csv_file.cpp
        export_task.cpp
        page.cpp
        settings.cpp
        vtk_file.cpp
    PUBLIC trigon::views
    PRIVATE trigon::vtk Qt6::Svg VTK::IOXML
    PRECOMPILED window)
set_target_properties(trigon_export PROPERTIES AUTOMOC ON)

target_sources(trigon_app PRIVATE
    command_line.cpp
    commands.cpp
    export_dialog.cpp
    export_preview.cpp
    exporter.cpp
    movie.cpp
    timeline.cpp)
target_link_libraries(trigon_app PUBLIC trigon::export)
