# The session format needs no Qt, so it is tested and fuzzed in builds without the window too.
trigon_library(session
    SOURCES ../jobs/job_paths.cpp moved_files.cpp session_file.cpp
    PUBLIC trigon::core)
target_include_directories(trigon_session PUBLIC ${PROJECT_SOURCE_DIR})
