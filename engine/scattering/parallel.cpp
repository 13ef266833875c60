#include "scattering/parallel.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace trigon::scattering {

int threadCount()
{
    return omp_get_max_threads();
}

void parallelFor(std::int64_t first, std::int64_t last, const Task& task)
{
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) if (last - first > 1)
    for (std::int64_t item = first; item < last; ++item) {
        try {
            if (!failed) {
                task(item);
            }
        } catch (...) {
            if (!failed.exchange(true)) {
                failure = std::current_exception();
            }
        }
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
}

void runTasks(std::int64_t items, const Task& task, Context& context,
              std::function<Frame(std::int64_t done)> snapshot)
{
    const auto process = [&](std::int64_t first, std::int64_t last) {
        parallelFor(first, last, task);
    };
    runWork({items, process, std::move(snapshot), threadCount()}, context);
}

} // namespace trigon::scattering
