trigon_tests(views
    SOURCES
        main.cpp
        plot_test.cpp
        scaling_test.cpp
        scene_test.cpp
    LIBRARIES trigon::views
    PRECOMPILED window)
