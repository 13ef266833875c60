#pragma once

#include <mutex>

namespace trigon::io {

/// The HDF5 library is not thread-safe, so hold one of these for as long as any HDF5 or HighFive
/// object lives. It may be nested, and it keeps HDF5 from printing its error stack.
class Hdf5Lock {
public:
    Hdf5Lock();

private:
    std::unique_lock<std::recursive_mutex> lock_;
};

} // namespace trigon::io
