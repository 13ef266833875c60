trigon_tests(gui
    SOURCES
        colour_test.cpp
        plot_test.cpp
        scaling_test.cpp
        scene_test.cpp)

# Drawing and picking must agree on dense screens too.
foreach(factor 1.5 2)
    add_test(NAME views/at_${factor} COMMAND trigon-gui-tests views)
    set_tests_properties(views/at_${factor} PROPERTIES
        ENVIRONMENT QT_SCALE_FACTOR=${factor} SKIP_RETURN_CODE 77 TIMEOUT 300 RESOURCE_LOCK screen)
endforeach()
