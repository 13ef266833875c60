trigon_library(binning
    SOURCES
        edges.cpp
        even_slots.cpp
        histogram.cpp
        slot_finder.cpp
        slot_table.cpp
    PUBLIC trigon::device)
