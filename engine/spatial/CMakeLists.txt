trigon_library(spatial
    SOURCES kd_tree.cpp
    CUDA device_kd_tree.cu
    PUBLIC trigon::device)
