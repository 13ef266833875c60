#include "binning/slot_finder.hpp"
#include "correlation/counting/group.hpp"
#include "correlation/pairs/pair_binning.hpp"
#include "correlation/pairs/pair_filter.hpp"

namespace trigon::correlation {
namespace {

/// Counts pairs leaf by leaf, in float64 throughout. SIMD finds the pairs within reach.
class CpuPairCounter : public Counter {
public:
    CpuPairCounter(Pass pass, PairBinning binning, const Sink& sink)
        : pass_(std::move(pass)), binning_(std::move(binning)), rule_(binning_.rule(pass_.space)),
          groups_(pass_, sink), items_(pass_, rule_, groups_.bounds()), first_(binning_.first()),
          second_(binning_.second()),
          planeCells_(std::size_t{1} * rule_.termCells() * pass_.shape.terms),
          histograms_(planeCells_ * pass_.shape.planes(), pass_.shape.weighted)
    {
    }

    [[nodiscard]] std::string name() const override { return "pairs on the CPU"; }
    [[nodiscard]] std::int64_t items() const override { return items_.size(); }
    [[nodiscard]] std::int64_t granule() const override { return histograms_.threads(); }

    void process(std::int64_t first, std::int64_t last) override
    {
#pragma omp parallel for schedule(dynamic) num_threads(histograms_.threads())
        for (std::int64_t item = first; item < last; ++item) {
            countLeaf(items_.leaves[item / items_.slices], static_cast<int>(item % items_.slices));
        }
    }

    void addTo(Histogram& tally) const override
    {
        binning_.fold(tally, pass_.shape, histograms_.total());
    }

private:
    /// A leaf of pivots and an image of a leaf of partners.
    struct Meeting {
        const GroupView* pivots;
        const GroupView* partners;
        std::int64_t firstPivot;
        std::int64_t firstPartner;
        Vec3d shift;
        int term;
    };

    void countLeaf(Scatter::Item leaf, int slice)
    {
        const GroupView& own = groups_[leaf.group];
        const LeafPoints pivots(own.tree, leaf.index);
        NearPairs near;
        near.placesWanted =
            rule_.form != PairForm::Distance || pass_.shape.weighted || pass_.shape.regions > 0;
        for (int group = leaf.group; group < pass_.groupCount(); ++group) {
            const int term = pass_.terms.at(leaf.group, group);
            const TreeView& tree = groups_[group].tree;
            const bool sameGroup = group == leaf.group;
            for (int image = 0; term != TermTable::none && image < pass_.space.images(); ++image) {
                const Vec3d shift = pass_.space.shiftOfImage(image);
                const Bounds home = pivots.bounds.shifted(-1.0 * shift);
                const auto meet = [&](std::int64_t other) {
                    if (items_.slices == 1 || other % items_.slices == slice) {
                        findNearPairs(rule_, pivots, LeafPoints(tree, other), shift,
                                      sameGroup && other == leaf.index, near);
                        add(near, {&own, &groups_[group], own.tree.first(0, leaf.index),
                                   tree.first(0, other), shift, term});
                    }
                };
                tree.walk([&](const Bounds& node) { return rule_.spans(gapBetween(home, node)); },
                          meet, sameGroup ? leaf.index : 0);
            }
        }
    }

    void add(const NearPairs& near, const Meeting& meeting)
    {
        Histogram& histogram = histograms_.mine();
        const std::size_t termStart = std::size_t{1} * meeting.term * rule_.termCells();
        if (!near.placesWanted) {
            first_.count({near.squares.data(), near.size}, histogram.counts.data() + termStart);
            return;
        }
        for (std::size_t n = 0; n < near.size; ++n) {
            const std::int64_t a = meeting.firstPivot + near.places[n] / leafSize;
            const std::int64_t b = meeting.firstPartner + near.places[n] % leafSize;
            const int cell = rule_.form == PairForm::Distance
                                 ? rule_.cellOf(first_.slotOf(near.squares[n]), 0)
                                 : cellOf(meeting.pivots->tree.points[a],
                                          meeting.partners->tree.points[b], meeting.shift);
            if (cell < 0) {
                continue;
            }
            const double weight = meeting.pivots->weight(a) * meeting.partners->weight(b);
            const auto addToPlane = [&](int plane) {
                histogram.add(plane * planeCells_ + termStart + cell, weight);
            };
            const int home = meeting.pivots->region(a);
            const int away = meeting.partners->region(b);
            addToPlane(home);
            forFurtherPlanes(pass_.shape.regions, home, away, away, addToPlane);
        }
    }

    [[nodiscard]] int cellOf(Vec3d a, Vec3d b, Vec3d shift) const
    {
        const PairRule::Coordinates at = rule_.coordinates(a, b, (b - a) + shift);
        return rule_.cellOf(first_.slotOf(at.first), second_.slotOf(at.second));
    }

    Pass pass_;
    PairBinning binning_;
    PairRule rule_;
    HostGroups groups_;
    PairItems items_;
    SlotFinder first_;
    SlotFinder second_;
    std::size_t planeCells_;
    ThreadHistograms histograms_;
};

} // namespace

std::unique_ptr<Counter> countPairsOnCpu(const Pass& pass, const PairBinning& binning,
                                         const Sink& sink)
{
    return std::make_unique<CpuPairCounter>(pass, binning, sink);
}

} // namespace trigon::correlation
