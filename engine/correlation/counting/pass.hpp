#pragma once

#include "correlation/catalog.hpp"
#include "spatial/space.hpp"

#include <array>
#include <cstdint>
#include <memory>
#include <vector>

namespace trigon::correlation {

enum class Role : std::uint8_t { Data, Randoms, Data2, Randoms2 };
constexpr std::array allRoles{Role::Data, Role::Randoms, Role::Data2, Role::Randoms2};

/// What a group of points is. Of a pair or triangle of a `part`, one point at least is inside its
/// slab.
struct Member {
    Role role = Role::Data;
    bool inside = true;
};

/// Four catalogs, each cut in two by `part`. Triangles have two catalogs, so four groups.
constexpr int mostGroups = 8;

/// The term to which a pair or triangle adds, by the groups of its points.
class TermTable {
public:
    static constexpr int none = -1;

    /// Pairs leave out `c`.
    [[nodiscard]] TRIGON_HOST_DEVICE int at(int a, int b, int c = 0) const
    {
        return termsFromOne_[(a * mostGroups + b) * mostGroups + c] - 1;
    }
    void set(int a, int b, int c, int term)
    {
        termsFromOne_.at((a * mostGroups + b) * mostGroups + c) =
            static_cast<std::uint8_t>(term + 1);
    }
    /// Whether any triangle with points of these two groups is counted.
    [[nodiscard]] TRIGON_HOST_DEVICE bool links(int a, int b) const
    {
        bool found = false;
        for (int c = 0; c < mostGroups; ++c) {
            found = found || at(a, b, c) != none;
        }
        return found;
    }

private:
    std::array<std::uint8_t, std::size_t{mostGroups} * mostGroups * mostGroups> termsFromOne_{};
};

/// The layout of the histogram that a count yields: planes, then terms, then bins in C order.
///
/// Without jackknife there is one plane. With K regions, plane k holds what has its pivot in region
/// k, so the first K planes add up to the whole; plane K + k holds the rest of what touches k.
struct TallyShape {
    int regions = 0;
    int terms = 1;
    std::size_t bins = 0;
    bool weighted = false;

    [[nodiscard]] int planes() const { return regions > 0 ? 2 * regions : 1; }
    [[nodiscard]] std::size_t cells() const { return bins * terms * planes(); }
    [[nodiscard]] std::size_t cellOf(int plane, int term, std::size_t bin) const
    {
        return (static_cast<std::size_t>(plane) * terms + term) * bins + bin;
    }
};

/// Calls `add(plane)` for the planes, besides that of the pivot's region, that a pair or triangle
/// touches. A pair gives its second region twice.
template <typename Add>
TRIGON_HOST_DEVICE void forFurtherPlanes(int regions, int pivot, int second, int third, Add add)
{
    if (second != pivot) {
        add(regions + second);
    }
    if (third != pivot && third != second) {
        add(regions + third);
    }
}

/// Groups of points to be counted against each other in one go.
struct Pass {
    std::vector<std::shared_ptr<const Catalog>> groups; ///< none is empty
    std::vector<Member> members;
    TermTable terms;
    Space space;
    TallyShape shape;

    void add(const std::shared_ptr<const Catalog>& group, Member member)
    {
        if (group->size() > 0) {
            groups.push_back(group);
            members.push_back(member);
        }
    }
    [[nodiscard]] int groupCount() const { return static_cast<int>(groups.size()); }
};

} // namespace trigon::correlation
