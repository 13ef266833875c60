# Every test that needs a display joins this one program.
trigon_tests(gui
    SOURCES
        access_test.cpp
        client_test.cpp
        correlate_test.cpp
        driver.cpp
        form_test.cpp
        help_test.cpp
        import_test.cpp
        lab_test.cpp
        main.cpp
        scatter_test.cpp
        places_test.cpp
        probe.cpp
        remote_test.cpp
        selection_test.cpp
        session_test.cpp
        shell_test.cpp
        simulate_test.cpp
        ssh_server.cpp
        study_test.cpp
        tracks_test.cpp
        undo_test.cpp
        window_test.cpp
    LIBRARIES trigon::app trigon::test_scattering trigon::correlation_model
    PRECOMPILED window)
add_dependencies(trigon-gui-tests trigon trigon-engine)
# Qt Test ends with status 0 after a skip.
set_tests_properties(gui/remote PROPERTIES SKIP_REGULAR_EXPRESSION "Install OpenSSH" TIMEOUT 600)
