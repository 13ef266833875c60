target_sources(trigon_app PRIVATE
    neighbour_bar.cpp
    selectable.cpp
    selection_row.cpp
    selection_tool.cpp)
target_link_libraries(trigon_app PUBLIC trigon::search_model)
