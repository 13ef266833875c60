#pragma once

#include "core/frame.hpp"
#include "correlation/catalog.hpp"
#include "correlation/job.hpp"

#include <vector>

/// The definitions of docs/correlation.md as plain loops, sharing no code with the kernels.
namespace trigon::test {

/// Data, then randoms if there are any. In a box, positions must be wrapped already.
using Catalogs = std::vector<correlation::Catalog>;

/// counts/T and weighted/T. With `withoutRegion`, of that jackknife sample.
Frame bruteForce(const correlation::PairsJob& job, const Catalogs& catalogs,
                 int withoutRegion = -1);
Frame bruteForce(const correlation::TripletsJob& job, const Catalogs& catalogs,
                 int withoutRegion = -1);

/// multipoles/DDD, or multipoles/NNN and multipoles/RRR.
Frame bruteForce(const correlation::MultipolesJob& job, const Catalogs& catalogs);

} // namespace trigon::test
