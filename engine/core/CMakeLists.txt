find_package(nlohmann_json REQUIRED)
find_package(tomlplusplus REQUIRED)

trigon_library(core
    SOURCES
        array.cpp
        axis.cpp
        axis_codec.cpp
        cache.cpp
        context.cpp
        enclosure.cpp
        error.cpp
        field.cpp
        field_builder.cpp
        frame.cpp
        job.cpp
        memory.cpp
        message.cpp
        parallel_for.cpp
        quadrature.cpp
        ranks.cpp
        text.cpp
        timeline.cpp
        toml.cpp
        toml_screen.cpp
        unit.cpp
        value.cpp
        work_loop.cpp
    PUBLIC fmt::fmt
    PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX tomlplusplus::tomlplusplus)
target_include_directories(trigon_core PUBLIC ${PROJECT_SOURCE_DIR}/engine)
