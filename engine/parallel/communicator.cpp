#include "parallel/communicator.hpp"

#include "core/stopwatch.hpp"
#include "parallel/world.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

namespace trigon::parallel {

MPI_Comm communicatorOf(const Ranks& ranks)
{
    return dynamic_cast<const World&>(ranks).solverCommunicator();
}

void waitUntil(const std::function<bool()>& ready)
{
    constexpr double eagerSeconds = 3e-4;
    constexpr double napPerWait = 1.0 / 16;
    constexpr double longestNap = 2e-3;
    for (const Stopwatch waited; !ready();) {
        if (waited.seconds() < eagerSeconds) {
            std::this_thread::yield();
        } else {
            std::this_thread::sleep_for(
                std::chrono::duration<double>(std::min(longestNap, napPerWait * waited.seconds())));
        }
    }
}

void wait(std::span<MPI_Request> requests)
{
    waitUntil([&] {
        constexpr int attempts = 8; // each moves a long message on by only a few fragments
        int done = 0;
        for (int attempt = 0; attempt < attempts && done == 0; ++attempt) {
            MPI_Testall(static_cast<int>(requests.size()), requests.data(), &done,
                        MPI_STATUSES_IGNORE);
        }
        return done != 0;
    });
}

void wait(MPI_Request& request)
{
    wait({&request, 1});
}

} // namespace trigon::parallel
