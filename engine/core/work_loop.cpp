#include "core/work_loop.hpp"

#include <algorithm>
#include <cmath>

namespace trigon {

void runWork(const Work& work, Context& context)
{
    constexpr double batchSeconds = 0.05;
    constexpr double fastestGrowth = 4; // a few cheap items say little about the next ones

    double granules = 1;
    for (std::int64_t done = work.alreadyDone; done < work.items;) {
        context.sink().throwIfCancelled();
        const std::int64_t last =
            std::min(work.items, done + static_cast<std::int64_t>(granules) * work.granule);
        const Stopwatch batch;
        work.process(done, last);
        granules =
            std::max(1.0, granules * std::min(fastestGrowth, batchSeconds / batch.seconds()));
        done = last;

        const double share = static_cast<double>(done) / static_cast<double>(work.items);
        context.sink().progress(std::lerp(work.progressFrom, work.progressTo, share));
        if (work.snapshot && done < work.items) {
            context.offerFrame([&] { return work.snapshot(done); });
        }
    }
}

} // namespace trigon
