#include "correlation/catalog_loader.hpp"

#include "core/random.hpp"

#include <fmt/format.h>

namespace trigon::correlation {

std::shared_ptr<const Catalog> loadCatalog(const CatalogSource& source, const CatalogSpace& space,
                                           Context& /*context*/)
{
    if (!source.count || !space.box) {
        throw Error("Only points generated in a box can be loaded so far.");
    }
    auto catalog = std::make_shared<Catalog>();
    const Vec3d box = *space.box;
    for (std::int64_t i = 0; i < *source.count; ++i) {
        Random random(source.seed, i);
        catalog->positions.push_back(
            {random.uniform(0, box.x), random.uniform(0, box.y), random.uniform(0, box.z)});
    }
    catalog->identity =
        fmt::format("{} {} {} {} {}", *source.count, source.seed, box.x, box.y, box.z);
    return catalog;
}

} // namespace trigon::correlation
