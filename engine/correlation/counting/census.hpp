#pragma once

#include "correlation/counting/counter.hpp"
#include "correlation/counting/sample.hpp"

#include <functional>

namespace trigon::correlation {

/// DD, DRR and their like.
struct Term {
    std::string name;
    std::vector<Role> roles; ///< in rising order

    [[nodiscard]] bool usesRandoms() const { return std::ranges::any_of(roles, isRandom); }
    [[nodiscard]] bool onlyRandoms() const { return std::ranges::all_of(roles, isRandom); }
};

std::vector<Term> pairTerms(bool randoms, bool cross);
std::vector<Term> tripletTerms(bool randoms);

/// One histogram to be filled from a sample, for each term.
///
/// It takes a pass for each subset of the randoms. Terms without randoms are in the first alone.
struct Census {
    std::string name; ///< "pairs" or "triangles"
    std::vector<Term> terms;
    Array::Shape bins;
    /// No two points of a pair or triangle that counts are farther apart.
    double reach = 0;
    /// Spells out the binning, so that a count of randoms is reused only for the same one.
    std::string identity;
    std::function<std::unique_ptr<Counter>(const Pass&, Sink&)> makeCounter;

    [[nodiscard]] TallyShape shape(const Sample& sample) const;
    /// `skipped` is a term that is known already.
    [[nodiscard]] Pass pass(const Sample& sample, int subset,
                            std::optional<int> skipped = {}) const;
};

std::string describeAxes(const std::vector<NamedAxis>& axes);
Array::Shape shapeOf(const std::vector<NamedAxis>& axes);

/// Adds a catalog to a pass: whole, or for a `part` as the rows inside its slab and those within
/// `reach` of it. Rows below the slab belong to earlier parts, unless `keepBelow`.
void addGroups(Pass& pass, const std::shared_ptr<const Catalog>& catalog, Role role,
               const std::optional<Sample::Slab>& part, double reach, bool keepBelow);

} // namespace trigon::correlation
