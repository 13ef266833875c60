#include "correlation/counting/census.hpp"

#include <fmt/ranges.h>

namespace trigon::correlation {
namespace {

int termOf(const std::vector<Term>& terms, std::span<const Member> members)
{
    std::vector<Role> roles;
    std::ranges::transform(members, std::back_inserter(roles), &Member::role);
    std::ranges::sort(roles);
    const auto term = std::ranges::find(terms, roles, &Term::roles);
    return term != terms.end() && std::ranges::any_of(members, &Member::inside)
               ? static_cast<int>(term - terms.begin())
               : TermTable::none;
}

} // namespace

std::vector<Term> pairTerms(bool randoms, bool cross)
{
    using enum Role;
    std::vector<Term> terms{
        {"DD", {Data, Data}}, {"DR", {Data, Randoms}}, {"RR", {Randoms, Randoms}}};
    if (cross) {
        terms = {{"D1D2", {Data, Data2}},
                 {"D1R2", {Data, Randoms2}},
                 {"R1D2", {Randoms, Data2}},
                 {"R1R2", {Randoms, Randoms2}}};
    }
    terms.resize(randoms ? terms.size() : 1);
    return terms;
}

std::vector<Term> tripletTerms(bool randoms)
{
    using enum Role;
    std::vector<Term> terms{{"DDD", {Data, Data, Data}},
                            {"DDR", {Data, Data, Randoms}},
                            {"DRR", {Data, Randoms, Randoms}},
                            {"RRR", {Randoms, Randoms, Randoms}}};
    terms.resize(randoms ? terms.size() : 1);
    return terms;
}

TallyShape Census::shape(const Sample& sample) const
{
    return {sample.regions(), static_cast<int>(terms.size()), elementCount(bins),
            sample.weighted()};
}

Pass Census::pass(const Sample& sample, int subset, std::optional<int> skipped) const
{
    Pass pass{.space = sample.space(), .shape = shape(sample)};
    for (const Role role : allRoles) {
        if (sample[role]) {
            addGroups(pass, sample.subset(role, subset), role, sample.slab(), reach, false);
        }
    }

    const std::size_t order = terms.front().roles.size();
    const int groups = pass.groupCount();
    for (int n = 0; n < groups * groups * (order == 3 ? groups : 1); ++n) {
        const int a = n % groups;
        const int b = n / groups % groups;
        const int c = n / groups / groups;
        const std::array corners{pass.members[a], pass.members[b], pass.members[c]};
        const int term = termOf(terms, std::span(corners).first(order));
        if (term != TermTable::none && term != skipped &&
            (subset == 0 || terms[term].usesRandoms())) {
            pass.terms.set(a, b, c, term);
        }
    }
    return pass;
}

std::string describeAxes(const std::vector<NamedAxis>& axes)
{
    std::string text;
    for (const NamedAxis& named : axes) {
        text += fmt::format("{}={};", named.name, named.axis.edges());
    }
    return text;
}

Array::Shape shapeOf(const std::vector<NamedAxis>& axes)
{
    Array::Shape shape;
    for (const NamedAxis& named : axes) {
        shape.push_back(named.axis.size());
    }
    return shape;
}

void addGroups(Pass& pass, const std::shared_ptr<const Catalog>& catalog, Role role,
               const std::optional<Sample::Slab>& part, double reach, bool keepBelow)
{
    if (!part) {
        pass.add(catalog, {role, true});
        return;
    }
    const auto [low, high] = *part;
    const Space& space = pass.space;
    const Bounds slab = space.periodic()
                            ? Bounds{{std::max(low, 0.0)}, {std::min(high, space.period.x)}}
                            : Bounds{{low}, {high}};
    std::vector<std::size_t> inside;
    std::vector<std::size_t> near;
    for (std::size_t row = 0; row < catalog->size(); ++row) {
        const double x = catalog->positions[row].x;
        if (x >= low && x < high) {
            inside.push_back(row);
        } else if ((keepBelow || x >= high) && space.gap(slab, {{x}, {x}}).x <= 1.001 * reach) {
            near.push_back(row);
        }
    }
    pass.add(selectRows(*catalog, inside), {role, true});
    pass.add(selectRows(*catalog, near), {role, false});
}

} // namespace trigon::correlation
