#pragma once

#include "core/job.hpp"
#include "views/region.hpp"

#include <functional>

namespace trigon::app {

class Workspace;

/// A region, and how many of a catalog's points it holds.
struct Selected {
    views::Region region;
    std::int64_t count = 0;
    std::int64_t total = 0;
};

/// A catalog whose solver answers `selectQuestion`.
struct Selectable {
    Job job;
    std::string catalog; ///< its key in the job
    QString noun = "points";
    /// Empty if it cannot be correlated from here.
    std::function<void(const Selected&)> correlate;

    /// Whether both stand for the same job and catalog.
    [[nodiscard]] bool operator==(const Selectable& other) const;
    /// `arguments` with what tells the solver which catalog is meant.
    [[nodiscard]] Value about(Value arguments) const;
};

/// The table of an `Enclosure`, as the key `within` of a job takes it.
Value enclosureOf(const views::Region& region);
/// Nothing for null. Throws `InputError` at anything else that is no enclosure.
std::optional<views::Region> regionOf(const Value& enclosure);

/// The values of a correlation job, confined to the selection. In a periodic box a part needs
/// randoms, so it gets generated ones if it has none.
Value confined(Value job, const Selected& selected);

/// The points of a query job with these `values`, of which only `data` and `box` count. With a
/// workspace, their selections are handed over from it to Correlate.
Selectable selectableTable(const Value& values, const std::filesystem::path& directory,
                           const QString& noun, Workspace* workspace);

} // namespace trigon::app
