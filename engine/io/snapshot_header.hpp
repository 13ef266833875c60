#pragma once

#include "io/snapshot.hpp"

#include <highfive/H5File.hpp>

/// What the attributes of a GADGET or SWIFT file say. Call these under an `Hdf5Lock`.
namespace trigon::io {

/// What one of the file's units is in Mpc/h, Msun/h and peculiar km/s.
struct SnapshotUnits {
    double length = 1;
    double mass = 1;
    double velocity = 1;
};

/// What any one file says of the whole snapshot.
struct SnapshotAttributes {
    SnapshotHeader header; ///< without its count
    SnapshotUnits units;
    double commonMass = 0; ///< 0 if each particle has its own
    double files = 1;
    std::optional<double> total; ///< of the particles in all files
};

bool hasSnapshotHeader(const HighFive::File& file);

/// `given` serves if the file states no unit of length.
SnapshotAttributes readAttributes(const HighFive::File& file, std::optional<LengthUnit> given);

/// Of this file alone. Refuses particles of any type but 1.
std::size_t countRows(const HighFive::File& file);

} // namespace trigon::io
