#pragma once

#include "core/bulk_vector.hpp"

namespace trigon::scattering {

/// A value for each pixel of a detector, row by row.
using Image = BulkVector<float>;

} // namespace trigon::scattering
