target_sources(trigon_app PRIVATE
    bin_shapes.cpp
    board.cpp
    catalog_pane.cpp
    compare_button.cpp
    correlate_workspace.cpp
    covariance.cpp
    curve_pane.cpp
    curves.cpp
    figures.cpp
    histogram_pane.cpp
    map_pane.cpp
    measurement.cpp
    orders_pane.cpp
    slop_report.cpp
    study.cpp
    summary_figure.cpp
    summary_pane.cpp
    triangle_pane.cpp)
target_link_libraries(trigon_app PUBLIC trigon::correlation_model)
