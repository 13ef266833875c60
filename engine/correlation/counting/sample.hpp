#pragma once

#include "core/context.hpp"
#include "correlation/counting/pass.hpp"
#include "correlation/job.hpp"

#include <array>
#include <optional>
#include <span>
#include <string>

namespace trigon::correlation {

/// The key of the role's table in a job.
std::string keyOf(Role role);

inline bool isRandom(Role role)
{
    return role == Role::Randoms || role == Role::Randoms2;
}

/// The catalogs of a job, and how it divides them.
class Sample {
public:
    /// The x range of a `part`.
    struct Slab {
        double low = 0;
        double high = 0;
    };

    /// `regions` is the job's `jackknife`, or 0.
    Sample(const CatalogJob& job, int regions, Context& context);
    Sample(const PairsJob& job, Context& context);

    /// Null if the job has no such catalog.
    [[nodiscard]] const std::shared_ptr<const Catalog>& operator[](Role role) const
    {
        return catalogs_.at(static_cast<std::size_t>(role));
    }
    [[nodiscard]] const Space& space() const { return space_; }
    [[nodiscard]] int regions() const { return regions_; }
    [[nodiscard]] const std::optional<Slab>& slab() const { return slab_; }
    [[nodiscard]] bool weighted() const;
    [[nodiscard]] std::size_t points() const;

    /// The number of subsets into which the randoms are split.
    [[nodiscard]] int subsets() const { return subsets_; }
    /// One subset of a catalog of randoms; all of a catalog of data.
    [[nodiscard]] std::shared_ptr<const Catalog> subset(Role role, int number) const;

    /// Equal for samples whose terms of randoms alone are equal.
    [[nodiscard]] std::string randomsIdentity() const;
    /// The same with every `step`th point, for a trial.
    [[nodiscard]] Sample thinned(std::size_t step) const;

private:
    using Sources = std::array<const CatalogSource*, allRoles.size()>;

    Sample(const CatalogJob& job, const Sources& sources, bool angular, int regions,
           Context& context);
    void assignRegions(Sink& sink);
    void shuffleRandoms();

    std::array<std::shared_ptr<const Catalog>, allRoles.size()> catalogs_;
    Space space_;
    int regions_ = 0;
    std::optional<Slab> slab_;
    int subsets_ = 1;
    std::int64_t seed_ = 0;
    /// The rows of each catalog of randoms in a seeded order, if they are split.
    std::array<std::vector<std::size_t>, allRoles.size()> shuffled_;
};

/// Some rows of a catalog.
std::shared_ptr<Catalog> selectRows(const Catalog& catalog, std::span<const std::size_t> rows);

} // namespace trigon::correlation
