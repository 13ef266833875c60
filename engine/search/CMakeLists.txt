trigon_library(search_model
    SOURCES job.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(search
    SOURCES
        cpu_searcher.cpp
        input_columns.cpp
        inputs.cpp
        passes.cpp
        picture.cpp
        solver.cpp
    CUDA gpu_searcher.cu
    PUBLIC trigon::search_model trigon::spatial)
