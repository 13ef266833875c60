find_program(TRIGON_PYTHON python REQUIRED)
add_test(NAME docs/pages
    COMMAND ${TRIGON_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/run_pages.py --programs ${CMAKE_RUNTIME_OUTPUT_DIRECTORY})
set_tests_properties(docs/pages PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 1200 RESOURCE_LOCK screen)
