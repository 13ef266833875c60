trigon_library(binning
    SOURCES
        edges.cpp
        histogram.cpp
        slot_finder.cpp
        slot_table.cpp
    PUBLIC trigon::device)
