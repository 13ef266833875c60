target_sources(trigon_app PRIVATE
    binning_column.cpp
    binnings_board.cpp
    coarsened.cpp
    lab_workspace.cpp
    launch_shapes.cpp
    lesson_bar.cpp
    presentation.cpp
    race_board.cpp
    recording.cpp
    stops_editor.cpp
    table_board.cpp
    table_editor.cpp)
target_link_libraries(trigon_app PUBLIC trigon::histogram_model)
