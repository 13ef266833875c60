target_sources(trigon_app PRIVATE
    timeline.cpp)
