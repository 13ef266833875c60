trigon_library(histogram_model
    SOURCES
        job.cpp
        race/race_job.cpp
    PUBLIC trigon::io)

trigon_library(histogram
    SOURCES
        axis_slots.cpp
        cell_grid.cpp
        columns.cpp
        cpu_counter.cpp
        histogram_solver.cpp
        launch.cpp
        race/race_solver.cpp
    CUDA
        gpu_counter.cu
        race/cub_histogram.cu
        race/track.cu
    PUBLIC trigon::histogram_model trigon::binning)
