#include "correlation/catalog_loader.hpp"

#include "core/memory.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "correlation/catalog_columns.hpp"
#include "correlation/catalog_conversion.hpp"
#include "correlation/cosmic_web.hpp"

#include <fmt/format.h>

namespace trigon::correlation {
namespace {

std::string identityOf(const CatalogSource& source, const CatalogSpace& space)
{
    const Vec3d box = space.box.value_or(Vec3d{});
    const std::string where =
        fmt::format("angular {} box {} {} {}", space.angular, box.x, box.y, box.z);
    if (source.count) {
        return fmt::format("{} {} points, seed {}, {} {}, {}",
                           choiceName(source.generate.value_or(Generator::Uniform)), *source.count,
                           source.seed, source.smoothing, source.contrast, where);
    }
    return fmt::format("{} {} omega_m {} {}", source.stamp(), choiceName(source.angleUnit),
                       space.omegaM.value_or(-1), where);
}

Catalog readCatalog(const CatalogSource& source, const CatalogSpace& space, Context& context)
{
    const auto choose = [&](const io::TableLayout& layout) {
        auto columns = chooseCatalogColumns(source.columns, layout, space.angular);
        checkSpace(columns, space);
        if (layout.box && space.box && *space.box != Vec3d{*layout.box, *layout.box, *layout.box}) {
            context.sink().warning(fmt::format("{} comes from a box of {} Mpc/h, not the job's.",
                                               layout.fileName(), *layout.box));
        }
        return columns;
    };
    const io::Table table =
        context.fileIo([&] { return io::readTable(source, choose, context.sink()); });
    return toCatalog(table, source.angleUnit, space, context.sink());
}

template <typename Draw>
Catalog drawPoints(const CatalogSource& source, Vec3d box, Sink& sink, Draw draw)
{
    constexpr std::size_t batch = std::size_t{1} << 17U;
    // With the streams of uniform randoms of the same seed, a web would start from those randoms.
    const std::uint64_t firstStream = source.generate == Generator::CosmicWeb ? 1ULL << 61U : 0;
    Catalog catalog;
    catalog.positions.resize(*source.count);
    for (std::size_t first = 0; first < catalog.size(); first += batch) {
        sink.throwIfCancelled();
        const std::size_t end = std::min(first + batch, catalog.size());
#pragma omp parallel for
        for (std::size_t i = first; i < end; ++i) {
            Random random(source.seed, firstStream + i);
            catalog.positions[i] = wrapped(draw(random), box);
        }
        sink.progress(static_cast<double>(end) / static_cast<double>(catalog.size()));
    }
    return catalog;
}

Catalog generateCatalog(const CatalogSource& source, const CatalogSpace& space, Sink& sink)
{
    if (!space.box || space.angular) {
        throw InputError("box", space.angular
                                    ? "points are generated in a box, not on the sky. Give a file."
                                    : "is required, since generated points fill a periodic box.");
    }
    const Vec3d box = *space.box;
    requireMemory(static_cast<double>(*source.count) * sizeof(Vec3d),
                  formatCount(*source.count) + " points", "Lower count.");
    if (source.generate != Generator::CosmicWeb) {
        sink.phase("Generating uniform points");
        return drawPoints(source, box, sink, [&](Random& random) {
            return Vec3d{random.uniform(0, box.x), random.uniform(0, box.y),
                         random.uniform(0, box.z)};
        });
    }
    sink.phase("Growing a cosmic web");
    const CosmicWeb web({box, source.smoothing, source.contrast, source.seed}, sink);
    return drawPoints(source, box, sink, [&](Random& random) { return web.drawGalaxy(random); });
}

} // namespace

std::shared_ptr<const Catalog> loadCatalog(const CatalogSource& source, const CatalogSpace& space,
                                           Context& context)
{
    for (const std::filesystem::path& file : source.files) {
        context.noteInput(file);
    }
    const std::string identity = identityOf(source, space);
    return context.cache().obtain<Catalog>(identity, [&] {
        Catalog catalog = source.count ? generateCatalog(source, space, context.sink())
                                       : readCatalog(source, space, context);
        catalog.identity = identity;
        return catalog;
    });
}

} // namespace trigon::correlation
