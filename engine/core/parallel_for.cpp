#include "core/parallel_for.hpp"

#include <omp.h>

#include <atomic>
#include <exception>

namespace trigon {

int threadCount()
{
    return omp_get_max_threads();
}

void parallelFor(std::int64_t first, std::int64_t last, const Task& task, int threads)
{
    std::atomic<bool> failed = false;
    std::exception_ptr failure;
#pragma omp parallel for schedule(dynamic) num_threads(threads) if (last - first > 1)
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

} // namespace trigon
