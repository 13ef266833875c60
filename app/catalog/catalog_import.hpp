#pragma once

#include "core/field.hpp"

#include <string>
#include <vector>

namespace trigon::app {

class JobDocument;

/// What the import dialog decides about one catalog. Null stands for a key that is left out.
struct CatalogImport {
    Value file;
    Value columns; ///< role to name, index or arithmetic
    Value angleUnit;
    Value subsampleCount;
    Value omegaM; ///< for redshifts
    Value box;    ///< for x, y and z

    [[nodiscard]] bool onSky() const { return !columns["ra"].isNull(); }
    [[nodiscard]] bool needsCosmology() const
    {
        return !columns["redshift"].isNull() || !columns["cz"].isNull();
    }
};

/// The top-level keys of a job that hold catalogs, the data first.
std::vector<const Field*> catalogFields(const Field& schema);

/// How the job `values` reads the catalog at `key`.
CatalogImport importOf(const Value& values, const std::string& key);

/// The job with that catalog at `key`. Without a box, it also loses what needs one: generated
/// randoms, and then ξ(r) if no randoms are left.
Value withCatalog(Value values, const std::string& key, const CatalogImport& catalog);

/// The same for the document's job. ξ(r) went with its earlier randoms, and comes back with new
/// ones.
Value withCatalog(const JobDocument& document, const std::string& key,
                  const CatalogImport& catalog);

/// The first guess for a file that the engine's `inspect` has described: the mapping that was last
/// used for files with the same columns, or else the engine's.
CatalogImport guessImport(const Value& inspection);
void rememberImport(const Value& inspection, const CatalogImport& catalog);

} // namespace trigon::app
