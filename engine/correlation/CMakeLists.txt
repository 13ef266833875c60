find_package(Eigen3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(fftw3f REQUIRED IMPORTED_TARGET fftw3f)
find_library(fftw3f_threads fftw3f_threads HINTS ${fftw3f_LIBRARY_DIRS} REQUIRED)

trigon_library(correlation_model
    SOURCES
        catalog_source.cpp
        job.cpp
        job_checks.cpp
        job_schema.cpp
        triangle.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(correlation
    SOURCES
        bits/bit_counter.cpp
        bits/bit_layout.cpp
        bits/bit_product.cpp
        bits/cpu_multiplier.cpp
        catalog_columns.cpp
        catalog_conversion.cpp
        catalog_loader.cpp
        catalog_view.cpp
        comoving_distance.cpp
        cosmic_web.cpp
        counting/census.cpp
        counting/counter.cpp
        counting/group.cpp
        counting/pass_runner.cpp
        counting/randoms_memo.cpp
        counting/regions.cpp
        counting/sample.cpp
        counting/term_sums.cpp
        counting/trial.cpp
        estimators/edge_correction.cpp
        estimators/estimators.cpp
        estimators/three_point.cpp
        estimators/two_point.cpp
        estimators/xi_curve.cpp
        merge.cpp
        multipoles/harmonic_sums.cpp
        multipoles/multipole_count.cpp
        multipoles/multipoles_solver.cpp
        pairs/pair_binning.cpp
        pairs/pair_count.cpp
        pairs/pair_filter.cpp
        pairs/pairs_solver.cpp
        triplets/near_points.cpp
        triplets/neighbour_list.cpp
        triplets/node_triples.cpp
        triplets/slop_bins.cpp
        triplets/triangle_sampler.cpp
        triplets/triplet_binning.cpp
        triplets/triplet_cells.cpp
        triplets/triplet_count.cpp
        triplets/triplet_paths.cpp
        triplets/triplets_solver.cpp
    CUDA
        bits/gpu_multiplier.cu
        multipoles/multipole_count.cu
        pairs/pair_count.cu
        triplets/device_lists.cu
        triplets/triplet_count.cu
    PUBLIC trigon::binning trigon::correlation_model trigon::spatial
    PRIVATE Eigen3::Eigen hwy::hwy_contrib PkgConfig::fftw3f ${fftw3f_threads})
