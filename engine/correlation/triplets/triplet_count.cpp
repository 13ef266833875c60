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
          neighbourRule(binning), guesser(binning), groups(pass, listener), sink(&listener)
    {
    }

    Pass pass;
    TripletBinning binning;
    NeighbourRule neighbourRule;
    CellGuesser guesser;
    HostGroups groups;
    const Sink* sink;
};

/// Where the entries of one pivot and term go. It is small, so that a loop keeps it in registers.
struct Planes {
    std::int64_t* counts = nullptr;
    double* sums = nullptr; ///< null without weights
    std::size_t planeCells = 0;
    int regions = 0;
    int pivotRegion = 0;

    void add(int cell, double weight, const Neighbour& outer, const Neighbour& inner) const
    {
        const auto addToPlane = [&](std::size_t plane) {
            ++counts[plane * planeCells + cell];
            if (sums != nullptr) {
                sums[plane * planeCells + cell] += weight;
            }
        };
        addToPlane(pivotRegion);
        forFurtherPlanes(regions, pivotRegion, outer.region, inner.region, addToPlane);
    }
};

/// One thread's work on one pivot after another.
class PivotCount {
public:
    PivotCount(const Setting& setting, Histogram& histogram)
        : setting_(&setting), rule_(setting.guesser.rule), histogram_(&histogram)
    {
        batch_.entriesWanted = histogram.weighted() || setting.pass.shape.regions > 0;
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
                lists_[group].gather(setting_->neighbourRule, pivot_, setting_->groups[group],
                                     group);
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
        const double least = lowRatio * (1 - 1e-6);
        const double most = highRatio * (1 + 1e-6);
        int first = 0;
        int last = 0;
        for (int place = 0; place < outers.size(); ++place) {
            const Neighbour& outer = outers.neighbours[place];
            if (outer.outerCell < 0 || (inners.size() > longList && setting_->sink->cancelled())) {
                continue;
            }
            const double nearest = outer.size * least - 1e-30;
            const double farthest = (outer.size + 1e-30) * most;
            while (first < inners.size() && inners.sizes[first] < nearest) {
                ++first;
            }
            while (last < inners.size() && inners.sizes[last] <= farthest) {
                ++last;
            }
            if (outerGroup_ != innerGroup_) {
                addRange(place, first, last);
                continue;
            }
            if (rule_.scheme != Scheme::Unsorted) {
                addRange(place, first, std::min(last, place));
            }
            addRange(place, std::max(first, place + 1), last);
        }
        countBatch();
    }

    void addRange(int outer, int first, int last)
    {
        for (; first < last; first += CellBatch::longestRun) {
            const int length = std::min(last - first, CellBatch::longestRun);
            if (batch_.size + length > CellBatch::mostEntries) {
                countBatch();
            }
            batch_.runs.push_back({outer, first, first + length});
            batch_.size += length;
        }
    }

    /// Calls `visit(n, weight, outer, inner)` for the `n`th of these rising entries of the batch.
    template <typename Visit>
    void forEntries(std::span<const std::int32_t> entries, Visit visit) const
    {
        const Neighbour* const inners = lists_[innerGroup_].neighbours.data();
        const GroupView& innerGroup = setting_->groups[innerGroup_];
        std::size_t n = 0;
        int end = 0;
        for (const auto [place, first, last] : batch_.runs) {
            const Neighbour outer = lists_[outerGroup_].neighbours[place];
            const double weight = pivotWeight_ * setting_->groups[outerGroup_].weight(outer.index);
            for (end += last - first; n < entries.size() && entries[n] < end; ++n) {
                const Neighbour& inner = inners[last - (end - entries[n])];
                visit(n, weight * innerGroup.weight(inner.index), outer, inner);
            }
        }
    }

    void countBatch()
    {
        setting_->guesser.guess(setting_->guesser, lists_[outerGroup_], lists_[innerGroup_],
                                batch_);
        const int termStart = term_ * rule_.termCells();
        const Planes planes{histogram_->counts.data() + termStart,
                            histogram_->weighted() ? histogram_->sums.data() + termStart : nullptr,
                            static_cast<std::size_t>(rule_.planeCells()),
                            setting_->pass.shape.regions, pivotRegion_};
        if (batch_.entriesWanted) {
            forEntries(
                std::span(batch_.entries).first(batch_.sure),
                [&](std::size_t n, double weight, const Neighbour& outer, const Neighbour& inner) {
                    planes.add(batch_.cells[n], weight, outer, inner);
                });
        } else {
            for (const int cell : std::span(batch_.cells).first(batch_.sure)) {
                ++planes.counts[cell];
            }
        }
        if (!batch_.doubts.empty()) {
            forEntries(batch_.doubts, [&](std::size_t, double weight, const Neighbour& outer,
                                          const Neighbour& inner) {
                const int cell = rule_.exactCell(pivot_, cornerOf(outerGroup_, outer.index),
                                                 cornerOf(innerGroup_, inner.index));
                if (cell >= 0) {
                    planes.add(cell, weight, outer, inner);
                }
            });
        }
        batch_.runs.clear();
        batch_.size = 0;
    }

    const Setting* setting_;
    TripletRule rule_;
    Histogram* histogram_;
    std::array<NeighbourList, mostGroups> lists_;
    CellBatch batch_{};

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
