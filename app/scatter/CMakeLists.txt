target_sources(trigon_app PRIVATE
    alternatives.cpp
    comparison.cpp
    detector_view.cpp
    editors.cpp
    exposure.cpp
    form_factor_view.cpp
    instruments.cpp
    job_edits.cpp
    measurement_bar.cpp
    mesh_shelf.cpp
    movie_bar.cpp
    projection.cpp
    sample_view.cpp
    scatter_workspace.cpp
    shot.cpp)
target_link_libraries(trigon_app PUBLIC trigon::scattering_model PRIVATE trigon::io)
