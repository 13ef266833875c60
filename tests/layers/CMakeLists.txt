add_test(NAME layers/includes COMMAND ${TRIGON_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.py)
