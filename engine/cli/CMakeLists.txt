find_package(CLI11 REQUIRED)

trigon_library(cli
    SOURCES
        answers.cpp
        commands.cpp
        detached_run.cpp
        file_access.cpp
        file_store.cpp
        hardware.cpp
        job_help.cpp
        job_kinds.cpp
        launch.cpp
        live_file.cpp
        reports.cpp
        request.cpp
        run.cpp
        run_sink.cpp
        serve.cpp
        terminal.cpp
        timeline.cpp
    PUBLIC
        trigon::device
        trigon::io
        trigon::parallel
    PRIVATE
        trigon::correlation
        trigon::scattering
        trigon::search
        trigon::nbody
        trigon::tracking
        trigon::histogram
)
target_compile_definitions(trigon_cli PUBLIC TRIGON_VERSION="${PROJECT_VERSION}")
list(GET CMAKE_PREFIX_PATH 0 prefix)
set_source_files_properties(launch.cpp PROPERTIES COMPILE_DEFINITIONS TRIGON_MPI_PROGRAMS="${prefix}/bin")

add_executable(trigon-engine main.cpp)
target_link_libraries(trigon-engine PRIVATE trigon::cli CLI11::CLI11)
trigon_use_precompiled_header(trigon-engine standard)
