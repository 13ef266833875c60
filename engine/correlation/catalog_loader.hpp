#pragma once

#include "core/context.hpp"
#include "correlation/catalog.hpp"
#include "correlation/catalog_source.hpp"

#include <memory>
#include <optional>

namespace trigon::correlation {

/// What the rest of the job says about the space in which a catalog lies.
struct CatalogSpace {
    bool angular = false;     ///< only directions count
    std::optional<Vec3d> box; ///< periodic, Mpc/h
    std::optional<double> omegaM;
};

/// Reads or generates a catalog, or finds it in the cache. An `InputError` has the key "box" or
/// "cosmology.omega_m", a key relative to the catalog's own table, or none.
std::shared_ptr<const Catalog> loadCatalog(const CatalogSource& source, const CatalogSpace& space,
                                           Context& context);

} // namespace trigon::correlation
