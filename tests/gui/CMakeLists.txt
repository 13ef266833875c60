# Every test that needs a display joins this one program.
trigon_tests(gui
    SOURCES
        client_test.cpp
        driver.cpp
        form_test.cpp
        main.cpp
        study_test.cpp
    LIBRARIES trigon::app
    PRECOMPILED window)
add_dependencies(trigon-gui-tests trigon trigon-engine)
