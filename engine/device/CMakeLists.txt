find_package(hwy REQUIRED GLOBAL)

trigon_library(device
    SOURCES gpu.cpp stream_copy.cpp tuner.cpp
    CUDA copy.cu cuda.cu pinned.cu
    PUBLIC trigon::core OpenMP::OpenMP_CXX hwy::hwy)

# Kernels are compiled for AVX-512, AVX2 and the baseline. Further variants gain little and each
# costs as much compile time again.
target_compile_definitions(trigon_device PUBLIC
    TRIGON_WITH_CUDA=$<BOOL:${TRIGON_CUDA}>
    "$<$<COMPILE_LANGUAGE:CXX>:HWY_DISABLED_TARGETS=(HWY_SSSE3|HWY_SSE4|HWY_AVX3_DL|HWY_AVX3_ZEN4|HWY_AVX3_SPR|HWY_AVX10_2)>")
