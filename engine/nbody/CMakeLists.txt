trigon_library(nbody_model
    SOURCES
        background.cpp
        eisenstein_hu.cpp
        jobs.cpp
        keys.cpp
        linear_power.cpp
        schedule.cpp
    PUBLIC trigon::core trigon::io)

trigon_library(nbody
    SOURCES
        analysis/energy_ledger.cpp
        analysis/friends.cpp
        analysis/halo_pieces.cpp
        analysis/halos.cpp
        analysis/picture.cpp
        analysis/power_spectrum.cpp
        checkpoint.cpp
        compute/buffer.cpp
        compute/executor.cpp
        compute/fourier.cpp
        compute/mesh.cpp
        compute/slabs.cpp
        compute/tree.cpp
        estimates.cpp
        gravity/boundary.cpp
        gravity/force_check.cpp
        gravity/force_split.cpp
        gravity/gravity.cpp
        gravity/group_walk.cpp
        gravity/long_range.cpp
        gravity/node_kernel.cpp
        gravity/pair_kernel.cpp
        gravity/short_range.cpp
        initial_conditions.cpp
        integrator.cpp
        migration.cpp
        outputs.cpp
        particles.cpp
        simulation.cpp
        snapshot_input.cpp
        solvers.cpp
        team.cpp
        universe.cpp
    CUDA
        compute/fourier_gpu.cu
        compute/gpu_primitives.cu
        gpu_steps.cu
        gravity/group_walk_gpu.cu
    PUBLIC trigon::device trigon::nbody_model trigon::parallel
    PRIVATE PkgConfig::fftw3f)

if(TRIGON_CUDA)
    find_library(cufft_library cufft REQUIRED HINTS ${CMAKE_CUDA_IMPLICIT_LINK_DIRECTORIES})
    target_link_libraries(trigon_nbody PRIVATE ${cufft_library})
endif()
