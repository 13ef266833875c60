# What `cmake --install` copies. The components are "engine" and "app", which needs the engine.

# Installed programs go on using the libraries of the environment in which they were built.
list(TRANSFORM CMAKE_PREFIX_PATH APPEND /lib OUTPUT_VARIABLE library_folders)
set_target_properties(trigon-engine PROPERTIES INSTALL_RPATH "${library_folders}")
install(TARGETS trigon-engine DESTINATION bin COMPONENT engine)
install(DIRECTORY resources/examples DESTINATION share/trigon COMPONENT engine
    PATTERN "*.png" EXCLUDE
    PATTERN order.txt EXCLUDE)
install(FILES CONTRIBUTING.md LICENSE README.md DESTINATION share/doc/trigon COMPONENT engine)
install(DIRECTORY docs DESTINATION share/doc/trigon COMPONENT engine)

if(TRIGON_APP)
    set_target_properties(trigon PROPERTIES INSTALL_RPATH "${library_folders}")
    install(TARGETS trigon DESTINATION bin COMPONENT app)
    install(FILES packaging/trigon.desktop DESTINATION share/applications COMPONENT app)
    install(FILES resources/icons/trigon.svg DESTINATION share/icons/hicolor/scalable/apps COMPONENT app)
    install(FILES resources/fonts/LICENSE DESTINATION share/doc/trigon RENAME LICENSE-DejaVu COMPONENT app)
endif()
