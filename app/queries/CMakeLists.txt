target_sources(trigon_app PRIVATE
    figures.cpp
    queries_workspace.cpp)
target_link_libraries(trigon_app PUBLIC trigon::search_model)
