#pragma once

#include "core/array.hpp"

namespace trigon::correlation {

/// zeta_ell [ell, a, b] from the sums NNN and RRR of that shape. A survey's edges give RRR
/// multipoles of its own, which mix those of zeta; this undoes the mixing, bin pair by bin pair.
/// NaN where it cannot.
Array correctEdges(const Array& nnn, const Array& rrr);

} // namespace trigon::correlation
