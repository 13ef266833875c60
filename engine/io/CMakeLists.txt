find_package(HDF5 REQUIRED COMPONENTS C)
find_package(HighFive REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(cfitsio REQUIRED IMPORTED_TARGET GLOBAL cfitsio)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash)
find_package(ZLIB REQUIRED)

trigon_library(io
    SOURCES
        checksum.cpp
        file_content.cpp
        frame_reader.cpp
        frame_writer.cpp
        hdf5_lock.cpp
        replace_file.cpp
        snapshot_header.cpp
        snapshot_reader.cpp
        snapshot_writer.cpp
        table/binary_table.cpp
        table/column_formula.cpp
        table/column_names.cpp
        table/comment_names.cpp
        table/fits_table.cpp
        table/hdf5_table.cpp
        table/npy_table.cpp
        table/snapshot_table.cpp
        table/table_file.cpp
        table/text_dialect.cpp
        table/text_fields.cpp
        table/text_number.cpp
        table/text_rows.cpp
        table/text_sample.cpp
        table/text_table.cpp
        table_inspection.cpp
        table_reader.cpp
        table_source.cpp
        text_encoding.cpp
    PUBLIC trigon::core
    PRIVATE HighFive::HighFive OpenMP::OpenMP_CXX PkgConfig::cfitsio PkgConfig::xxhash ZLIB::ZLIB)

# Meshes and detector images. Eiger files need the bitshuffle filter, which HDF5 loads at run time.
find_package(assimp REQUIRED GLOBAL)
find_package(TIFF REQUIRED GLOBAL)
list(GET CMAKE_PREFIX_PATH 0 prefix)
file(GLOB hdf5_filters ${prefix}/lib/python3*/site-packages/hdf5plugin/plugins)
list(POP_FRONT hdf5_filters hdf5_filter_folder)
target_sources(trigon_io PRIVATE
    hdf5_array.cpp
    image_file.cpp
    image_pixels.cpp
    mesh_file.cpp
    mesh_repair.cpp
    mesh_shells.cpp
    mesh_text.cpp
    tiff_image.cpp)
target_link_libraries(trigon_io PRIVATE assimp::assimp TIFF::TIFF)
set_source_files_properties(hdf5_array.cpp PROPERTIES
    COMPILE_DEFINITIONS TRIGON_HDF5_FILTERS="${hdf5_filter_folder}")
