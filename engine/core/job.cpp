#include "core/job.hpp"

#include "core/toml.hpp"

#include <fmt/format.h>

namespace trigon {

std::string Job::toml() const
{
    Value::Table document{{"trigon_format", formatVersion}, {"kind", kind->name}};
    document.insert(document.end(), values.table().begin(), values.table().end());
    return toToml(document);
}

Job JobKind::accept(const Value& document, const std::filesystem::path& directory) const
{
    checkFormatVersion(document["trigon_format"]);
    Value given = document;
    given.set("trigon_format", {});
    given.set("kind", {});
    Job job{this, complete(schema, given), directory};
    checkRules(job);
    return job;
}

void checkFormatVersion(const Value& version)
{
    if (version.isNull()) {
        return;
    }
    if (!version.isInteger() || version.integer() < 1) {
        throw InputError("trigon_format", "must be a whole number from 1 up.");
    }
    if (version.integer() > formatVersion) {
        throw InputError("trigon_format",
                         fmt::format("format {} is newer than format {}, the latest that this "
                                     "Trigon reads. Update Trigon.",
                                     version.integer(), formatVersion));
    }
}

} // namespace trigon
