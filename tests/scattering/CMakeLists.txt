trigon_library(test_scattering
    SOURCES plain_scattering.cpp samples.cpp
    PUBLIC trigon::test_support trigon::scattering
    PRECOMPILED test)

trigon_tests(scattering
    SOURCES
        detector_test.cpp
        form_factor_test.cpp
        gisaxs_test.cpp
        grid_interpolation_test.cpp
        mesh_test.cpp
        tuner_test.cpp
    LIBRARIES trigon::test_main trigon::test_scattering trigon::device)

trigon_tests(gpu SOURCES gpu_test.cpp LIBRARIES trigon::test_scattering)
