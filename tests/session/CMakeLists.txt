trigon_tests(session
    SOURCES session_file_test.cpp
    LIBRARIES trigon::test_main trigon::session trigon::correlation_model)
