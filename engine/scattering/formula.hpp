#pragma once

#include "core/portable.hpp"

/// A small function of an inner loop, for CPU and GPU. Vectors stay in registers only if it is
/// inlined.
#define TRIGON_FORMULA TRIGON_HOST_DEVICE inline __attribute__((always_inline))
