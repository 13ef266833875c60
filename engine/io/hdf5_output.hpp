#pragma once

#include <highfive/H5File.hpp>

#include <filesystem>

namespace trigon::io {

/// A new, empty file for which a write that fails throws. By default HDF5 holds small datasets back
/// until they are closed, where a failure goes unnoticed. Call it under an `Hdf5Lock`.
inline HighFive::File createHdf5File(const std::filesystem::path& path)
{
    struct Unbuffered {
        static void apply(hid_t list) { H5Pset_sieve_buf_size(list, 0); }
    };
    HighFive::FileAccessProps access;
    access.add(Unbuffered());
    // A file that could not be written cannot be closed either, which needs no second message.
    HighFive::register_logging_callback([](auto&&...) {});
    return HighFive::File(path.string(), HighFive::File::Truncate, access);
}

} // namespace trigon::io
