trigon_tests(gui
    SOURCES
        plot_test.cpp
        scaling_test.cpp
        scene_test.cpp)
