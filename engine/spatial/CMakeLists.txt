trigon_library(spatial
    SOURCES kd_tree.cpp range_search.cpp selection.cpp
    CUDA device_kd_tree.cu
    PUBLIC trigon::device
    PRIVATE hwy::hwy_contrib)
