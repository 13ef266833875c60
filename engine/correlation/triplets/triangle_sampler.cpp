#include "correlation/triplets/triangle_sampler.hpp"

#include "core/random.hpp"
#include "core/unit.hpp"
#include "correlation/triplets/neighbour_list.hpp"
#include "correlation/triplets/triplet_binning.hpp"

#include <set>

namespace trigon::correlation {
namespace {

using Corners = std::array<int, 3>;

struct CachedTree {
    KdTree tree;

    [[nodiscard]] std::size_t bytes() const { return tree.rows().size() * 40; }
};

TriangleBinning onlyBin(TriangleBinning binning, const TriangleBin& bin)
{
    for (std::size_t i = 0; i < bin.size(); ++i) {
        Axis& axis = binning.axes.at(i);
        const Axis narrow({axis.lower(bin.at(i)), axis.upper(bin.at(i))});
        axis = axis.closed() ? narrow.closedAt(axis.max()) : narrow;
    }
    return binning;
}

/// Finds the triangles of one bin, pivot by pivot, until its work is spent.
class Search {
public:
    Search(const TripletBinning& binning, const TreeView& tree)
        : how_(binning), ratios_(binning.ratioRange()), group_{tree}
    {
    }

    [[nodiscard]] bool tired() const { return work_ > 8'000'000; }

    /// At most `most` of the pivot's triangles, in a seeded order.
    std::vector<Corners> around(int pivot, std::size_t most)
    {
        list_.gather(how_, cornerOf(pivot), group_, 0);
        Random(pivot).shuffle(list_.neighbours);
        work_ += 20 + list_.size();
        std::vector<Corners> found;
        for (const Neighbour& outer : list_.neighbours) {
            if (outer.outerCell < 0 || tired()) {
                continue;
            }
            for (const Neighbour& inner : list_.neighbours) {
                if (found.size() < most && closes(pivot, outer, inner)) {
                    found.push_back({pivot, outer.index, inner.index});
                }
            }
            if (found.size() == most) {
                break;
            }
        }
        return found;
    }

private:
    [[nodiscard]] Corner cornerOf(int index) const
    {
        return {group_.tree.points[index], Corner::idOf(0, index)};
    }

    bool closes(int pivot, const Neighbour& outer, const Neighbour& inner)
    {
        const double ratio = inner.size / outer.size;
        if (ratio < 0.999 * ratios_.first || ratio > 1.001 * ratios_.second) {
            return false;
        }
        ++work_;
        return how_.rule.exactCell(cornerOf(pivot), cornerOf(outer.index), cornerOf(inner.index)) >=
               0;
    }

    NeighbourRule how_;
    std::pair<double, double> ratios_;
    GroupView group_;
    NeighbourList list_;
    std::int64_t work_ = 0;
};

} // namespace

Array sampleTriangles(const Catalog& catalog, const Space& space, const TriangleBinning& binning,
                      const TriangleBin& bin, std::size_t count, Context& context)
{
    const auto cached = context.cache().obtain<CachedTree>(catalog.identity, [&] {
        return CachedTree{KdTree(catalog.positions, leafSize, context.sink())};
    });
    const TreeView tree = cached->tree.view();
    const TripletBinning narrow(onlyBin(binning, bin), space, 1);
    const Scatter pivots(std::array{tree.size});

    Search search(narrow, tree);
    std::set<Corners> seen;
    std::vector<float> corners;
    // One triangle a pivot spreads them out; only a small catalog needs the second round.
    for (const std::size_t most : {std::size_t{1}, 6 * count}) {
        for (std::int64_t n = 0; n < pivots.size() && seen.size() < count && !search.tired(); ++n) {
            context.sink().throwIfCancelled();
            for (const Corners& triangle : search.around(pivots[n].index, most)) {
                Corners sorted = triangle;
                std::ranges::sort(sorted);
                if (seen.size() == count || !seen.insert(sorted).second) {
                    continue;
                }
                const Vec3d origin = tree.points[triangle[0]];
                for (const int corner : triangle) {
                    const Vec3d at = origin + space.separation(origin, tree.points[corner]);
                    corners.insert(corners.end(),
                                   {static_cast<float>(at.x), static_cast<float>(at.y),
                                    static_cast<float>(at.z)});
                }
            }
        }
    }
    return {std::move(corners), {seen.size(), 3, 3}, std::string(symbol(Unit::MpcOverH))};
}

} // namespace trigon::correlation
