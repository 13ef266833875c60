#include "correlation/triplets/node_triples.hpp"

#include "correlation/counting/group.hpp"
#include "correlation/triplets/slop_bins.hpp"

#include <cmath>
#include <numeric>

namespace trigon::correlation {
namespace {

/// Trees go down to single points, which are then nodes like any other.
struct Node {
    int group = 0;
    std::int64_t index = 0;

    auto operator<=>(const Node&) const = default;
};

using Triple = std::array<Node, 3>; ///< of one height, in rising order

class NodeTripleCounter : public Counter {
public:
    NodeTripleCounter(Pass pass, TriangleBinning binning, double slop, const Sink& sink)
        : pass_(std::move(pass)), binning_(std::move(binning)), reach_(binning_.reach()),
          slop_(slop), sink_(&sink), groups_(pass_, sink, 1),
          histograms_(pass_.shape.cells(), pass_.shape.weighted)
    {
        constexpr int topNodeBits = 7;
        for (int group = 0; group < pass_.groupCount(); ++group) {
            topHeight_ = std::max(topHeight_, groups_[group].tree.rootHeight - topNodeBits);
        }
        for (int group = 0; group < pass_.groupCount(); ++group) {
            for (std::int64_t index = 0; index < groups_[group].tree.nodes(topHeight_); ++index) {
                tops_.push_back({group, index});
            }
            sumWeights(group);
        }
        order_ = Scatter(std::array{std::ssize(tops_) * std::ssize(tops_)});
    }

    [[nodiscard]] std::string name() const override { return "tree of node triples"; }
    [[nodiscard]] std::int64_t items() const override { return order_.size(); }
    [[nodiscard]] std::int64_t granule() const override { return 2 * histograms_.threads(); }

    /// An item is two top nodes, with every third one that follows them.
    void process(std::int64_t first, std::int64_t last) override
    {
#pragma omp parallel for schedule(dynamic) num_threads(histograms_.threads())
        for (std::int64_t item = first; item < last; ++item) {
            const std::size_t a = order_[item].index / tops_.size();
            const std::size_t b = order_[item].index % tops_.size();
            for (std::size_t c = b; a <= b && c < tops_.size(); ++c) {
                const Triple triple{tops_[a], tops_[b], tops_[c]};
                const int term = pass_.terms.at(triple[0].group, triple[1].group, triple[2].group);
                if (term != TermTable::none) {
                    descend(triple, topHeight_, term, histograms_.mine());
                }
            }
        }
        sink_->throwIfCancelled();
    }

    void addTo(Histogram& tally) const override { tally += histograms_.total(); }

private:
    void sumWeights(int group)
    {
        const GroupView& view = groups_[group];
        std::vector<double>& sums = weights_.emplace_back(view.tree.allNodes());
        for (std::int64_t point = 0; point < view.tree.size; ++point) {
            for (int height = 0; height <= view.tree.rootHeight; ++height) {
                sums[view.tree.heightStart[height] + (point >> height)] += view.weight(point);
            }
        }
    }

    [[nodiscard]] const Bounds& boundsOf(Node node, int height) const
    {
        return groups_[node.group].tree.boundsOf(height, node.index);
    }

    [[nodiscard]] Range sideBetween(Node a, Node b, int height) const
    {
        const Bounds& from = boundsOf(a, height);
        const Bounds& to = boundsOf(b, height);
        if (height == 0) {
            const double length = std::sqrt(pass_.space.squaredDistance(from.low, to.low));
            return {length, length};
        }
        const Vec3d gap = pass_.space.gap(from, to);
        const Vec3d span = pass_.space.span(from, to);
        return {std::sqrt(dot(gap, gap)), std::sqrt(dot(span, span))};
    }

    /// Whether the triple's triangles close in the box; nothing if only some may.
    [[nodiscard]] std::optional<bool> closes(const Triple& triple, int height, double longest) const
    {
        const Space& space = pass_.space;
        const double side = std::min({space.period.x, space.period.y, space.period.z});
        if (!space.periodic() || longest < side / 3) {
            return true;
        }
        if (longest >= side / 2 && height > 0) {
            return std::nullopt;
        }
        Vec3d round;
        for (std::size_t n = 0; n < triple.size(); ++n) {
            round = round + space.separation(boundsOf(triple[n], height).centre(),
                                             boundsOf(triple[(n + 1) % 3], height).centre());
        }
        return space.imageShift({}, round) == Vec3d{};
    }

    void descend(const Triple& triple, int height, int term, Histogram& histogram) const
    {
        const auto [a, b, c] = triple;
        const std::array sides{sideBetween(a, b, height), sideBetween(a, c, height),
                               sideBetween(b, c, height)};
        if (std::ranges::max(sides, {}, &Range::low).low > reach_) {
            return;
        }
        if (std::ranges::min(sides, {}, &Range::low).low > 0) {
            const auto closing =
                closes(triple, height, std::ranges::max(sides, {}, &Range::high).high);
            if (closing == false) {
                return;
            }
            if (const auto bins = closing ? sharedBins(binning_, sides, slop_) : std::nullopt) {
                addWhole(triple, height, term, *bins, histogram);
                return;
            }
        }
        if (height == 0 || (height > 3 && sink_->cancelled())) {
            return;
        }
        for (int choice = 0; choice < 8; ++choice) {
            const Triple halves{Node{a.group, 2 * a.index + choice / 4},
                                Node{b.group, 2 * b.index + choice / 2 % 2},
                                Node{c.group, 2 * c.index + choice % 2}};
            const auto exists = [&](Node node) {
                return node.index < groups_[node.group].tree.nodes(height - 1);
            };
            if (std::ranges::is_sorted(halves) && std::ranges::all_of(halves, exists)) {
                descend(halves, height - 1, term, histogram);
            }
        }
    }

    void addWhole(const Triple& triple, int height, int term, const SharedBins& bins,
                  Histogram& histogram) const
    {
        std::int64_t count = 1;
        double weight = 1;
        for (const Node& node : triple) {
            const TreeView& tree = groups_[node.group].tree;
            count *= tree.last(height, node.index) - tree.first(height, node.index);
            weight *= weights_[node.group]
                              [tree.heightStart[std::min(height, tree.rootHeight)] + node.index];
        }
        for (int n = 0; n < bins.count; ++n) {
            const std::size_t cell = pass_.shape.cellOf(0, term, bins.indices[n]);
            histogram.counts[cell] += count;
            if (histogram.weighted()) {
                histogram.sums[cell] += weight;
            }
        }
    }

    Pass pass_;
    TriangleBinning binning_;
    double reach_;
    double slop_;
    const Sink* sink_;
    HostGroups groups_;
    std::vector<std::vector<double>> weights_; ///< of each node, placed as its bounds are
    int topHeight_ = 0;
    std::vector<Node> tops_;
    Scatter order_;
    ThreadHistograms histograms_;
};

} // namespace

std::unique_ptr<Counter> countNodeTriples(const Pass& pass, const TriangleBinning& binning,
                                          double slop, const Sink& sink)
{
    return std::make_unique<NodeTripleCounter>(pass, binning, slop, sink);
}

} // namespace trigon::correlation
