trigon_library(histogram_model
    SOURCES
        job.cpp
        lab/binnings_job.cpp
        lab/shape_bins.cpp
        race/race_job.cpp
    PUBLIC trigon::io)

trigon_library(histogram
    SOURCES
        axis_slots.cpp
        cell_grid.cpp
        columns.cpp
        cpu_counter.cpp
        histogram_solver.cpp
        lab/binnings_solver.cpp
        lab/reduced_q.cpp
        lab/triangle_set.cpp
        launch.cpp
        race/race_solver.cpp
    CUDA
        gpu_counter.cu
        race/cub_histogram.cu
        race/track.cu
    PUBLIC trigon::histogram_model trigon::binning
    PRIVATE trigon::spatial)
