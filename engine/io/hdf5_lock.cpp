#include "io/hdf5_lock.hpp"

#include <H5Epublic.h>

namespace trigon::io {
namespace {

std::recursive_mutex& libraryMutex()
{
    static std::recursive_mutex mutex;
    return mutex;
}

} // namespace

Hdf5Lock::Hdf5Lock() : lock_(libraryMutex())
{
    // HDF5's clean-up at exit crashes on a file that a full disk has kept it from closing.
    [[maybe_unused]] static const herr_t once = H5dont_atexit();
    H5Eset_auto2(H5E_DEFAULT, nullptr, nullptr); // a thread-safe build keeps this per thread
}

} // namespace trigon::io
