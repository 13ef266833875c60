find_package(Eigen3 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(xraylib REQUIRED IMPORTED_TARGET GLOBAL libxrl)

trigon_library(scattering_model
    SOURCES
        detector.cpp
        form_factor_job.cpp
        geometry.cpp
        gisaxs_job.cpp
        instrument.cpp
        layout.cpp
        material.cpp
        particle.cpp
        shape.cpp
    PUBLIC trigon::core
    PRIVATE nlohmann_json::nlohmann_json)

trigon_library(scattering
    SOURCES
        advice.cpp
        band_table.cpp
        body.cpp
        chebyshev.cpp
        exposure.cpp
        facet_body.cpp
        facet_set.cpp
        facet_sum.cpp
        form_factor_solver.cpp
        gisaxs_result.cpp
        gisaxs_solver.cpp
        grid_interpolation.cpp
        grid_sums.cpp
        illumination.cpp
        mesh_picture.cpp
        node_sum.cpp
        product.cpp
        rays.cpp
        resolution.cpp
        scene.cpp
        shared_tasks.cpp
        tabulation.cpp
        workshop.cpp
        zone_body.cpp
    CUDA centroid_grid_kernel.cu facet_kernels.cu gpu_pixels.cu zone_kernel.cu
    PUBLIC trigon::scattering_model trigon::io
    PRIVATE trigon::device trigon::spatial Eigen3::Eigen PkgConfig::xraylib)
