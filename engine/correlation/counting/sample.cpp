#include "correlation/counting/sample.hpp"

#include "core/random.hpp"
#include "correlation/catalog_loader.hpp"
#include "correlation/counting/regions.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

namespace trigon::correlation {
namespace {

const CatalogSource* pointerTo(const std::optional<CatalogSource>& source)
{
    return source ? &*source : nullptr;
}

std::shared_ptr<const Catalog> load(Role role, const CatalogSource& source,
                                    const CatalogSpace& space, Context& context)
{
    try {
        return loadCatalog(source, space, context);
    } catch (const InputError& error) {
        if (error.key() == "box" || error.key().starts_with("cosmology")) {
            throw;
        }
        throw error.under(keyOf(role));
    }
}

std::shared_ptr<const Catalog> partWithin(const Enclosure& enclosure, const Catalog& catalog)
{
    const std::vector<std::size_t> rows = enclosure.rowsAmong(catalog.positions);
    auto part = selectRows(catalog, rows);
    part->identity = catalog.identity + '|' + enclosure.stamp();
    return part;
}

/// The cuts are the data's x at the ranks j N / n.
Sample::Slab slabOf(const Catalog& data, std::array<int, 2> part)
{
    std::vector<double> xs(data.size());
    std::ranges::transform(data.positions, xs.begin(), &Vec3d::x);
    const auto cut = [&](int j) {
        if (j == 0 || j == part[1] || xs.empty()) {
            return j == 0 ? -Bounds::endless : Bounds::endless;
        }
        const auto nth = xs.begin() + j * std::ssize(xs) / part[1];
        std::ranges::nth_element(xs, nth);
        return *nth;
    };
    return {cut(part[0]), cut(part[0] + 1)};
}

} // namespace

std::string keyOf(Role role)
{
    constexpr std::array keys{"data", "randoms", "data2", "randoms2"};
    return keys.at(static_cast<std::size_t>(role));
}

Sample::Sample(const CatalogJob& job, int regions, Context& context)
    : Sample(job, {&job.data, pointerTo(job.randoms)}, false, regions, context)
{
}

Sample::Sample(const PairsJob& job, Context& context)
    : Sample(job,
             {&job.data, pointerTo(job.randoms), pointerTo(job.data2), pointerTo(job.randoms2)},
             job.mode == PairMode::Theta, job.jackknife.value_or(0), context)
{
}

Sample::Sample(const CatalogJob& job, const Sources& sources, bool angular, int regions,
               Context& context)
    : space_{job.period().value_or(Vec3d{})}, regions_(regions)
{
    const CatalogSpace space{angular, job.period(),
                             job.cosmology ? std::optional(job.cosmology->omegaM) : std::nullopt};
    for (std::size_t i = 0; i < sources.size(); ++i) {
        if (const CatalogSource* source = sources.at(i)) {
            catalogs_.at(i) = load(allRoles.at(i), *source, space, context);
            if (job.within) {
                catalogs_.at(i) = partWithin(*job.within, *catalogs_.at(i));
            }
            if (source->split > subsets_) {
                subsets_ = source->split;
                seed_ = source->seed;
            }
        }
    }
    if (job.part) {
        slab_ = slabOf(*(*this)[Role::Data], *job.part);
    }
    if (regions_ > 0) {
        assignRegions(context.sink());
    }
    shuffleRandoms();
}

void Sample::assignRegions(Sink& sink)
{
    const auto labelled = [](const auto& catalog) { return catalog && !catalog->regions.empty(); };
    if (std::ranges::none_of(catalogs_, labelled)) {
        sink.log(fmt::format("No catalog has a region column, so the randoms are cut into {} "
                             "compact regions of equal counts.",
                             regions_));
        const RegionMap map((*this)[Role::Randoms]->positions, regions_);
        for (std::shared_ptr<const Catalog>& catalog : catalogs_) {
            if (catalog) {
                auto copy = std::make_shared<Catalog>(*catalog);
                copy->regions = map.regionsOf(copy->positions);
                copy->identity += "|cut";
                catalog = copy;
            }
        }
        return;
    }
    for (const Role role : allRoles) {
        const auto& catalog = (*this)[role];
        if (!catalog || catalog->size() == 0) {
            continue;
        }
        if (!labelled(catalog)) {
            throw InputError(keyOf(role) + ".columns",
                             "has no region, though another catalog has. "
                             "For a jackknife give all of them one, or none.");
        }
        const auto stray = std::ranges::find_if(
            catalog->regions, [&](int region) { return region < 0 || region >= regions_; });
        if (stray != catalog->regions.end()) {
            throw InputError(
                "jackknife",
                fmt::format("takes regions from 0 to {}, but row {} of {} is in region {}.",
                            regions_ - 1, stray - catalog->regions.begin() + 1, keyOf(role),
                            *stray));
        }
    }
}

void Sample::shuffleRandoms()
{
    for (const Role role : allRoles) {
        if (subsets_ > 1 && isRandom(role) && (*this)[role]) {
            std::vector<std::size_t>& rows = shuffled_.at(static_cast<std::size_t>(role));
            rows.resize((*this)[role]->size());
            std::iota(rows.begin(), rows.end(), 0);
            // Streams of their own: the same seed may have generated the points.
            Random(seed_, ~static_cast<std::uint64_t>(role)).shuffle(rows);
        }
    }
}

bool Sample::weighted() const
{
    return std::ranges::any_of(
        catalogs_, [](const auto& catalog) { return catalog && !catalog->weights.empty(); });
}

std::size_t Sample::points() const
{
    std::size_t sum = 0;
    for (const auto& catalog : catalogs_) {
        sum += catalog ? catalog->size() : 0;
    }
    return sum;
}

std::shared_ptr<const Catalog> Sample::subset(Role role, int number) const
{
    const std::span<const std::size_t> rows = shuffled_.at(static_cast<std::size_t>(role));
    if (rows.empty()) {
        return (*this)[role];
    }
    const std::size_t first = rows.size() * number / subsets_;
    return selectRows(*(*this)[role],
                      rows.first(rows.size() * (number + 1) / subsets_).subspan(first));
}

std::string Sample::randomsIdentity() const
{
    const auto identity = [&](Role role) { return (*this)[role] ? (*this)[role]->identity : ""; };
    return fmt::format("{}|{}|{}|{}|{}", identity(Role::Randoms), identity(Role::Randoms2),
                       regions_, subsets_, seed_);
}

Sample Sample::thinned(std::size_t step) const
{
    Sample thin = *this;
    for (std::shared_ptr<const Catalog>& catalog : thin.catalogs_) {
        std::vector<std::size_t> rows;
        for (std::size_t row = 0; catalog && row < catalog->size(); row += step) {
            rows.push_back(row);
        }
        catalog = catalog ? selectRows(*catalog, rows) : nullptr;
    }
    thin.shuffleRandoms();
    return thin;
}

std::shared_ptr<Catalog> selectRows(const Catalog& catalog, std::span<const std::size_t> rows)
{
    const auto select = [&]<typename Column>(const Column& column) {
        Column some(column.empty() ? 0 : rows.size());
        for (std::size_t i = 0; i < some.size(); ++i) {
            some[i] = column[rows[i]];
        }
        return some;
    };
    return std::make_shared<Catalog>(select(catalog.positions), select(catalog.weights),
                                     select(catalog.regions), select(catalog.redshifts));
}

} // namespace trigon::correlation
