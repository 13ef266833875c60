find_package(fmt REQUIRED)

# trigon_precompiled_header(NAME [HEADERS <header>...] [LIBRARIES target...])
#
# The standard headers and the given third-party ones, parsed once for all targets that name it.
function(trigon_precompiled_header name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "HEADERS;LIBRARIES")
    set(source ${PROJECT_BINARY_DIR}/precompiled.cpp)
    file(CONFIGURE OUTPUT ${source} CONTENT "")
    add_library(trigon_precompiled_${name} OBJECT ${source})
    target_link_libraries(trigon_precompiled_${name} PRIVATE fmt::fmt ${arg_LIBRARIES})
    target_precompile_headers(trigon_precompiled_${name} PRIVATE
        <algorithm> <array> <atomic> <chrono> <cmath> <complex> <filesystem> <fstream> <functional>
        <list> <map> <memory> <mutex> <numeric> <optional> <ranges> <span> <string> <variant>
        <vector> <fmt/format.h> ${arg_HEADERS})
endfunction()

# trigon_use_precompiled_header(TARGET NAME [FALLBACK]): the first name counts.
function(trigon_use_precompiled_header target name)
    target_precompile_headers(${target} REUSE_FROM trigon_precompiled_${name})
endfunction()

# trigon_library(NAME SOURCES file... [CUDA file...] [PUBLIC target...] [PRIVATE target...]
#                [PRECOMPILED name])
#
# A static library trigon_NAME, also called trigon::NAME. The CUDA files are left out of a build
# without CUDA.
function(trigon_library name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "PRECOMPILED" "SOURCES;CUDA;PUBLIC;PRIVATE")
    add_library(trigon_${name} STATIC ${arg_SOURCES})
    add_library(trigon::${name} ALIAS trigon_${name})
    target_link_libraries(trigon_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
    trigon_use_precompiled_header(trigon_${name} ${arg_PRECOMPILED} standard)
    if(TRIGON_CUDA AND arg_CUDA)
        target_sources(trigon_${name} PRIVATE ${arg_CUDA})
        set_source_files_properties(${arg_CUDA} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
    endif()
endfunction()

trigon_precompiled_header(standard)
