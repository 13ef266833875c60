trigon_library(tracking_model
    SOURCES
        job.cpp
        layer_graph.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(tracking
    SOURCES
        cpu_seeder.cpp
        cpu_stages.cpp
        crew.cpp
        event.cpp
        event_picture.cpp
        event_source.cpp
        generator.cpp
        hit_columns.cpp
        hit_reader.cpp
        ledger.cpp
        solver.cpp
        truth.cpp
    CUDA gpu_seeder.cu
    PUBLIC trigon::tracking_model
    PRIVATE trigon::device)
