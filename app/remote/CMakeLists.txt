target_sources(trigon_app PRIVATE
    attach_dialog.cpp
    fetch_dialog.cpp
    hosts_dialog.cpp
    place_choice.cpp)
