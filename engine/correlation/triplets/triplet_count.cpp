#include "correlation/triplets/triplet_binning.hpp"
#include "correlation/triplets/triplet_cells.hpp"

#include <algorithm>
#include <utility>

namespace trigon::correlation {
namespace {

/// What all threads share.
struct Setting {
    Setting(Pass counted, const TriangleBinning& triangles, const Sink& listener)
        : pass(std::move(counted)), binning(triangles, pass.space, pass.shape.terms),
          guesser(binning), groups(pass, listener), sink(&listener)
    {
    }

    Pass pass;
    TripletBinning binning;
    CellGuesser guesser;
    HostGroups groups;
    const Sink* sink;
};

/// One thread's work on one pivot after another.
class PivotCount {
public:
    PivotCount(const Setting& setting, Histogram& histogram)
        : setting_(&setting), rule_(setting.guesser.rule), histogram_(&histogram)
    {
    }

    void count(Scatter::Item pivot)
    {
        const Pass& pass = setting_->pass;
        const GroupView& own = setting_->groups[pivot.group];
        pivot_ = cornerOf(pivot.group, pivot.index);
        pivotWeight_ = own.weight(pivot.index);
        pivotRegion_ = own.region(pivot.index);
        for (int group = 0; group < pass.groupCount(); ++group) {
            lists_[group].clear();
            if (pass.terms.links(pivot.group, group)) {
                lists_[group].gather(rule_, pivot_, setting_->groups[group], group);
            }
        }
        for (outerGroup_ = 0; outerGroup_ < pass.groupCount(); ++outerGroup_) {
            const int firstInner = rule_.scheme == Scheme::Unsorted ? outerGroup_ : 0;
            for (innerGroup_ = firstInner; innerGroup_ < pass.groupCount(); ++innerGroup_) {
                term_ = pass.terms.at(pivot.group, outerGroup_, innerGroup_);
                if (term_ != TermTable::none) {
                    countLists();
                }
            }
        }
    }

private:
    [[nodiscard]] Corner cornerOf(int group, int index) const
    {
        return {setting_->groups[group].tree.points[index], Corner::idOf(group, index)};
    }

    void countLists()
    {
        constexpr int longList = 4096; // a pivot with more can outlast the wait for a cancellation
        const NeighbourList& outers = lists_[outerGroup_];
        const NeighbourList& inners = lists_[innerGroup_];
        const auto [lowRatio, highRatio] = setting_->binning.ratioRange();
        int first = 0;
        int last = 0;
        for (int place = 0; place < outers.size(); ++place) {
            const Neighbour& outer = outers.neighbours[place];
            if (outer.outerCell < 0 || (inners.size() > longList && setting_->sink->cancelled())) {
                continue;
            }
            const double nearest = outer.size * lowRatio * (1 - 1e-6) - 1e-30;
            const double farthest = (outer.size + 1e-30) * highRatio * (1 + 1e-6);
            while (first < inners.size() && inners.sizes[first] < nearest) {
                ++first;
            }
            while (last < inners.size() && inners.sizes[last] <= farthest) {
                ++last;
            }
            if (outerGroup_ != innerGroup_) {
                countRange(outer, first, last);
                continue;
            }
            if (rule_.scheme != Scheme::Unsorted) {
                countRange(outer, first, std::min(last, place));
            }
            countRange(outer, std::max(first, place + 1), last);
        }
    }

    void countRange(const Neighbour& outer, int first, int last)
    {
        const NeighbourList& inners = lists_[innerGroup_];
        const int termStart = term_ * rule_.termCells();
        for (; first < last; first += CellRun::longest) {
            setting_->guesser.guess(setting_->guesser, outer, inners, first,
                                    std::min(last, first + CellRun::longest), run_);
            addRun(outer, termStart + outer.outerCell);
            for (int n = 0; n < run_.doubtful; ++n) {
                const Neighbour& inner = inners.neighbours[run_.doubtfulPlaces[n]];
                const int cell = rule_.exactCell(pivot_, cornerOf(outerGroup_, outer.index),
                                                 cornerOf(innerGroup_, inner.index));
                if (cell >= 0) {
                    add(termStart + cell, weightWith(outer), outer, inner);
                }
            }
        }
    }

    void addRun(const Neighbour& outer, int start)
    {
        if (!histogram_->weighted() && setting_->pass.shape.regions == 0) {
            std::int64_t* const counts = histogram_->counts.data() + start;
            lookUp([=](int cell, int /*n*/) { ++counts[cell]; });
            return;
        }
        const double weight = weightWith(outer);
        const Neighbour* const inners = lists_[innerGroup_].neighbours.data();
        lookUp([&](int cell, int n) { add(start + cell, weight, outer, inners[run_.places[n]]); });
    }

    /// Calls `addEntry(cell, n)` for the sure entries of the run, and puts the others in doubt.
    template <typename AddEntry>
    void lookUp(AddEntry addEntry)
    {
        const SlotLookup shapes = setting_->guesser.shape->lookup();
        const SlotLookup ratios = setting_->guesser.ratio->lookup();
        const std::uint32_t* const shapeWords = setting_->guesser.shape->words().data();
        const std::uint32_t* const ratioWords = setting_->guesser.ratio->words().data();
        const int rowCells = rule_.third.slotCount();
        const int size = run_.size;
        const bool ratiosWanted = run_.ratiosWanted;
        for (int n = 0; n < size; ++n) {
            const std::uint32_t shape = shapes.verdict(run_.shapes[n], shapeWords);
            bool doubt = shapes.inDoubt(shape);
            int row = static_cast<int>(run_.seconds[n]);
            if (ratiosWanted) {
                const std::uint32_t ratio = ratios.verdict(run_.seconds[n], ratioWords);
                doubt = doubt || ratios.inDoubt(ratio);
                row = SlotLookup::slotOf(ratio) * rowCells;
            }
            if (doubt) {
                run_.doubtfulPlaces[run_.doubtful++] = run_.places[n];
            } else {
                addEntry(row + SlotLookup::slotOf(shape), n);
            }
        }
    }

    [[nodiscard]] double weightWith(const Neighbour& outer) const
    {
        return pivotWeight_ * setting_->groups[outerGroup_].weight(outer.index);
    }

    void add(int cell, double weightOfTwo, const Neighbour& outer, const Neighbour& inner)
    {
        const double weight = weightOfTwo * setting_->groups[innerGroup_].weight(inner.index);
        const auto addToPlane = [&](std::size_t plane) {
            histogram_->add(plane * rule_.planeCells() + cell, weight);
        };
        addToPlane(pivotRegion_);
        forFurtherPlanes(setting_->pass.shape.regions, pivotRegion_, outer.region, inner.region,
                         addToPlane);
    }

    const Setting* setting_;
    TripletRule rule_;
    Histogram* histogram_;
    std::array<NeighbourList, mostGroups> lists_;
    CellRun run_{};

    Corner pivot_;
    double pivotWeight_ = 1;
    int pivotRegion_ = 0;
    int outerGroup_ = 0;
    int innerGroup_ = 0;
    int term_ = 0;
};

class CpuTripletCounter : public Counter {
public:
    CpuTripletCounter(const Pass& pass, const TriangleBinning& binning, const Sink& sink)
        : setting_(pass, binning, sink), pivots_(groupSizes(pass)),
          histograms_(std::size_t{1} * setting_.guesser.rule.planeCells() * pass.shape.planes(),
                      pass.shape.weighted)
    {
    }

    [[nodiscard]] std::string name() const override { return "direct count on the CPU"; }
    [[nodiscard]] std::int64_t items() const override { return pivots_.size(); }
    [[nodiscard]] std::int64_t granule() const override { return histograms_.threads(); }

    void process(std::int64_t first, std::int64_t last) override
    {
        const std::vector<Scatter::Item> batch = pivots_.batch(first, last);
        const int chunk = 1 + static_cast<int>(std::ssize(batch) / (64 * granule()));
#pragma omp parallel num_threads(histograms_.threads())
        {
            PivotCount worker(setting_, histograms_.mine());
#pragma omp for schedule(dynamic, chunk)
            for (const Scatter::Item& pivot : batch) {
                worker.count(pivot);
            }
        }
        setting_.sink->throwIfCancelled();
    }

    void addTo(Histogram& tally) const override
    {
        foldInto(tally, setting_.pass.shape, histograms_.total(),
                 [this](int cell) { return setting_.binning.placeOf(cell); });
    }

private:
    Setting setting_;
    Scatter pivots_;
    ThreadHistograms histograms_;
};

} // namespace

std::unique_ptr<Counter> countTripletsOnCpu(const Pass& pass, const TriangleBinning& binning,
                                            const Sink& sink)
{
    return std::make_unique<CpuTripletCounter>(pass, binning, sink);
}

} // namespace trigon::correlation
