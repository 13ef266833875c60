# For qt_add_resources, which reads variables of this folder.
find_package(Qt6 REQUIRED COMPONENTS Core)

trigon_library(app
    SOURCES
        catalog/catalog_editor.cpp
        catalog/catalog_import.cpp
        catalog/column_mapper.cpp
        catalog/column_plot.cpp
        catalog/import_dialog.cpp
        catalog/table_preview.cpp
        client/connection.cpp
        client/engine_client.cpp
        client/engine_link.cpp
        client/host_connection.cpp
        client/hosts.cpp
        client/request.cpp
        client/shipment.cpp
        client/upload.cpp
        dialogs.cpp
        file_chooser.cpp
        forms/axis_editor.cpp
        forms/compound_editors.cpp
        forms/field_row.cpp
        forms/form.cpp
        forms/scalar_editors.cpp
        forms/section.cpp
        forms/toml_view.cpp
        forms/value_edit.cpp
        jobs/job_document.cpp
        jobs/job_files.cpp
        jobs/job_session.cpp
        jobs/reading_watch.cpp
        jobs/run.cpp
        jobs/run_list.cpp
        session/autosave.cpp
        session/display_state.cpp
        session/locate_dialog.cpp
        shell/appearance.cpp
        shell/device_choice.cpp
        shell/example_card.cpp
        shell/examples.cpp
        shell/help_menu.cpp
        shell/job_list.cpp
        shell/job_panel.cpp
        shell/main_window.cpp
        shell/main_window_files.cpp
        shell/main_window_menus.cpp
        shell/main_window_sessions.cpp
        shell/manual.cpp
        shell/manual_browser.cpp
        shell/picture_bar.cpp
        shell/player.cpp
        shell/screenshot.cpp
        shell/start_page.cpp
        shell/workspace.cpp
        widgets.cpp
        workspaces.cpp
    PUBLIC trigon::session trigon::views
    PRECOMPILED window)
set_target_properties(trigon_app PROPERTIES AUTOMOC ON)

set(resources ${PROJECT_SOURCE_DIR}/resources)
file(GLOB resource_files CONFIGURE_DEPENDS ${resources}/examples/* ${resources}/icons/*)
qt_add_resources(trigon_app window BASE ${resources}
    FILES ${resources}/race.toml ${resources}/window.qss ${resource_files})
# The program carries its manual, so that Help finds it wherever the program is put.
set(root ${PROJECT_SOURCE_DIR})
file(GLOB manual_files CONFIGURE_DEPENDS ${root}/docs/*.md ${root}/docs/images/*)
qt_add_resources(trigon_app manual PREFIX /manual BASE ${root}
    FILES ${root}/CONTRIBUTING.md ${root}/LICENSE ${root}/README.md ${manual_files})

add_executable(trigon main.cpp)
target_link_libraries(trigon PRIVATE trigon::app)
target_compile_definitions(trigon PRIVATE TRIGON_VERSION="${PROJECT_VERSION}")

add_subdirectory(export)
add_subdirectory(remote)
add_subdirectory(selection)

# Each workspace's folder adds its files and its model to trigon_app.
add_subdirectory(simulate)
add_subdirectory(correlate)
add_subdirectory(scatter)
add_subdirectory(tracks)
add_subdirectory(lab)
add_subdirectory(queries)
