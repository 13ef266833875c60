# Language level, warnings and floating-point rules, for every target.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")

# The exact recipes round after every step, so nothing may fuse a multiply with an add unasked.
set(host_flags -Wall -Wextra -Wno-missing-field-initializers -ffp-contract=off -fno-math-errno -fPIC)
find_package(OpenMP REQUIRED COMPONENTS CXX)
# A precompiled header serves only files with the same language options, so all files get them.
add_compile_options(
    "$<$<COMPILE_LANGUAGE:CXX>:${host_flags};-Wpedantic;-pthread;${OpenMP_CXX_FLAGS}>"
    "$<$<COMPILE_LANG_AND_ID:CXX,Clang>:SHELL:-Xclang -fno-pch-timestamp>")
add_link_options(LINKER:--as-needed)

if(TRIGON_SANITIZE)
    add_compile_options(-O1 -gline-tables-only -fno-omit-frame-pointer
        -fsanitize=address,undefined -fno-sanitize-recover=all)
    add_compile_definitions(_GLIBCXX_ASSERTIONS TRIGON_SANITIZED)
    add_link_options(-fsanitize=address,undefined)
endif()

if(TRIGON_CUDA)
    if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES)
        execute_process(COMMAND nvidia-smi -L RESULT_VARIABLE no_gpu OUTPUT_QUIET ERROR_QUIET)
        if(no_gpu)
            set(CMAKE_CUDA_ARCHITECTURES 90)
        else()
            set(CMAKE_CUDA_ARCHITECTURES native)
        endif()
    endif()
    set(CMAKE_CUDA_STANDARD 20)
    enable_language(CUDA)
    list(JOIN host_flags "," cuda_host_flags)
    add_compile_options(
        "$<$<COMPILE_LANGUAGE:CUDA>:--expt-relaxed-constexpr;--extended-lambda;-Xcompiler=${cuda_host_flags}>")
endif()
