#include "core/work_loop.hpp"

#include "core/ranks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace trigon {
namespace {

/// One rank's side of a `Work`.
///
/// Items leave the queue in order, but end up on any rank. So a frame or a checkpoint takes a
/// *meeting*: the leader empties the queue, each rank that finds it empty hands in what it holds,
/// and the leader puts the remaining items back.
class Loop {
public:
    Loop(const Work& work, Context& context, Ranks& ranks)
        : work_(&work), context_(&context), ranks_(&ranks), dealt_(work.alreadyDone)
    {
    }

    void run()
    {
        for (Batch batch = start(); !finished_; batch = finished_ ? Batch() : draw()) {
            if (batch.empty()) {
                meet();
                continue;
            }
            process(batch);
            if (ranks_->leads()) {
                report();
            }
        }
    }

private:
    /// Each rank's first batch goes by its number, so none waits for the queue.
    Batch start()
    {
        const auto cut = [&, granule = ranks_->agree(work_->granule).integer()](int rank) {
            return std::min(work_->items, work_->alreadyDone + rank * granule);
        };
        ranks_->refill({cut(ranks_->size()), work_->items});
        const Value span = Value::List{work_->alreadyDone, work_->items};
        if (ranks_->agree(span) != span) {
            throw Error(fmt::format("Rank {} divides the job differently from rank 0. Do they "
                                    "have the same files, program and kind of device?",
                                    ranks_->rank()));
        }
        const Batch batch{cut(ranks_->rank()), cut(ranks_->rank() + 1)};
        dealt_ = cut(ranks_->size());
        return batch;
    }

    /// Batches shrink towards the end, so that the ranks finish together.
    Batch draw()
    {
        const std::int64_t left = (work_->items - dealt_) / work_->granule + 1;
        const std::int64_t share = ranks_->size() == 1 ? left : left / 2 / ranks_->size() + 1;
        granules_ = std::min(granules_, static_cast<double>(share));
        const Batch batch = ranks_->draw(static_cast<std::int64_t>(granules_) * work_->granule);
        dealt_ = std::max(dealt_, batch.last);
        return batch;
    }

    void process(Batch batch)
    {
        constexpr double batchSeconds = 0.05;
        constexpr double fastestGrowth = 4; // a few cheap items say little about the next ones

        context_->sink().throwIfCancelled();
        const Stopwatch spent;
        work_->process(batch.first, batch.last);
        granules_ =
            std::max(1.0, granules_ * std::min(fastestGrowth, batchSeconds / spent.seconds()));
        if (work_->takeOutputs && !ranks_->leads()) {
            held_.push_back(batch);
        }
    }

    void report()
    {
        const double share = static_cast<double>(dealt_) / static_cast<double>(work_->items);
        context_->sink().progress(std::lerp(work_->progressFrom, work_->progressTo, share));
        if (work_->checkpoint && work_->checkpointDue()) {
            work_->checkpoint(meet());
        }
        if (work_->snapshot && dealt_ < work_->items) {
            context_->offerFrame([&] { return work_->snapshot(meet()); });
        }
    }

    /// Returns the number of leading items that the leader then holds.
    std::int64_t meet()
    {
        const Batch rest = ranks_->refill({});
        if (work_->takeOutputs) {
            gatherOutputs();
        }
        if (work_->takeSums) {
            reduceSums();
        }
        ranks_->refill(rest);
        dealt_ = ranks_->agree(rest.first).integer();
        finished_ = dealt_ == work_->items;
        return dealt_;
    }

    void gatherOutputs()
    {
        if (!ranks_->leads()) {
            std::vector<std::int64_t> bounds;
            for (const Batch& batch : held_) {
                bounds.insert(bounds.end(), {batch.first, batch.last});
            }
            ranks_->send(0, {{{"bounds", Array(std::move(bounds))}}, {}});
            for (const Batch& batch : std::exchange(held_, {})) {
                ranks_->send(0, work_->takeOutputs(batch.first, batch.last));
            }
            return;
        }
        for (int from = 1; from < ranks_->size(); ++from) {
            const Frame list = ranks_->receive(from, context_->sink());
            const auto bounds = list.at("bounds").values<std::int64_t>();
            for (std::size_t i = 0; i < bounds.size(); i += 2) {
                work_->putOutputs(bounds[i], bounds[i + 1],
                                  ranks_->receive(from, context_->sink()));
            }
        }
    }

    /// Along a binomial tree.
    void reduceSums()
    {
        const int rank = ranks_->rank();
        for (int step = 1; step < ranks_->size(); step *= 2) {
            if (rank % (2 * step) != 0) {
                ranks_->send(rank - step, work_->takeSums());
                return;
            }
            if (rank + step < ranks_->size()) {
                work_->addSums(ranks_->receive(rank + step, context_->sink()));
            }
        }
    }

    const Work* work_;
    Context* context_;
    Ranks* ranks_;
    std::int64_t dealt_; ///< items that have left the queue, as far as this rank knows
    double granules_ = 1;
    bool finished_ = false;
    std::vector<Batch> held_; ///< processed here, and not yet with the leader
};

} // namespace

void runWork(const Work& work, Context& context)
{
    Ranks alone;
    Loop(work, context, work.takeSums || work.takeOutputs ? context.ranks() : alone).run();
}

} // namespace trigon
