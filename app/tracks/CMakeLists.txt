target_sources(trigon_app PRIVATE
    detector_scene.cpp
    display.cpp
    drawing.cpp
    findings.cpp
    hit_files.cpp
    hit_pane.cpp
    legend.cpp
    painting.cpp
    projection_plot.cpp
    score_pane.cpp
    seeded_event.cpp
    stage_bar.cpp
    tracks_workspace.cpp)
target_link_libraries(trigon_app PUBLIC trigon::tracking_model)
