find_package(Qt6 REQUIRED COMPONENTS Widgets Test GLOBAL)
set(vtk_modules
    CommonCore CommonDataModel FiltersCore
    RenderingCore RenderingOpenGL2 RenderingVolume RenderingVolumeOpenGL2)
set(CMAKE_FIND_PACKAGE_TARGETS_GLOBAL ON)
find_package(VTK REQUIRED COMPONENTS ${vtk_modules})
list(TRANSFORM vtk_modules PREPEND VTK::)

# Also for the writers of VTK files.
add_library(trigon_vtk INTERFACE)
add_library(trigon::vtk ALIAS trigon_vtk)
target_link_libraries(trigon_vtk INTERFACE ${vtk_modules})

# Qt defines a macro that differs from folder to folder, which a precompiled header cannot serve.
set_target_properties(Qt6::Test PROPERTIES INTERFACE_COMPILE_DEFINITIONS QT_TESTLIB_LIB)

# For everything with a window: the views, the app and their tests.
trigon_precompiled_header(window
    HEADERS
        <QAction> <QApplication> <QBoxLayout> <QButtonGroup> <QCheckBox> <QComboBox> <QDialog> <QDir>
        <QFileDialog> <QFormLayout> <QKeyEvent> <QLabel> <QLineEdit> <QMainWindow> <QMenu> <QPainter>
        <QPainterPath> <QPointer> <QProcess> <QPushButton> <QScrollArea> <QSettings> <QSignalSpy>
        <QSlider> <QSplitter> <QStackedWidget> <QTabWidget> <QTableWidget> <QTemporaryDir> <QTest>
        <QTimer> <QToolButton>
        <vtkActor.h> <vtkCamera.h> <vtkCellArray.h> <vtkFloatArray.h> <vtkNew.h> <vtkPointData.h>
        <vtkPoints.h> <vtkPolyData.h> <vtkPolyDataMapper.h> <vtkProperty.h> <vtkRenderer.h>
        <vtkSmartPointer.h> <vtkUnsignedCharArray.h>
    LIBRARIES Qt6::Widgets Qt6::Test trigon::vtk)

trigon_library(views
    SOURCES
        background.cpp
        camera.cpp
        chart.cpp
        colour_bar.cpp
        colour_editor.cpp
        colour_scale.cpp
        corner_view.cpp
        crowding.cpp
        graphics.cpp
        heat_map.cpp
        histogram.cpp
        histogram_view.cpp
        number_text.cpp
        overlays.cpp
        panel.cpp
        plot.cpp
        point_cloud.cpp
        remember.cpp
        region.cpp
        region_handles.cpp
        scaling.cpp
        scene.cpp
        scene_contents.cpp
        scene_navigation.cpp
        scene_parts.cpp
        segments.cpp
        table.cpp
        table_dialog.cpp
        theme.cpp
        triangle_view.cpp
        view.cpp
        view_display.cpp
        detail/actors.cpp
        detail/bin_space.cpp
        detail/bin_volume.cpp
        detail/canvas.cpp
        detail/cell_picture.cpp
        detail/colour_histogram.cpp
        detail/curve_painting.cpp
        detail/display_values.cpp
        detail/painting.cpp
        detail/plot_axes.cpp
        detail/scene_axes.cpp
        detail/sprites.cpp
        detail/stage.cpp
    PUBLIC Qt6::Widgets trigon::core
    PRIVATE trigon::vtk
    PRECOMPILED window)
set_target_properties(trigon_views PROPERTIES AUTOMOC ON)
target_include_directories(trigon_views PUBLIC ${PROJECT_SOURCE_DIR})
qt_add_resources(trigon_views fonts
    BASE ${PROJECT_SOURCE_DIR}/resources
    FILES
        ${PROJECT_SOURCE_DIR}/resources/fonts/DejaVuSans.ttf
        ${PROJECT_SOURCE_DIR}/resources/fonts/DejaVuSans-Bold.ttf)
