target_sources(trigon_app PRIVATE
    correlate_dialog.cpp
    figures.cpp
    hand_over.cpp
    playback.cpp
    simulate_workspace.cpp
    stage.cpp
    stored_points.cpp
    timeline_bar.cpp)
target_link_libraries(trigon_app PUBLIC trigon::nbody_model)
