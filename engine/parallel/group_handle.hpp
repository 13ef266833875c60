#pragma once

#include "core/stopwatch.hpp"
#include "parallel/group.hpp"

#include <mpi.h>

namespace trigon::parallel {

/// Owns a communicator.
struct Group::Handle {
    Handle(MPI_Comm owned, std::shared_ptr<double> account)
        : communicator(owned), waitedSeconds(std::move(account))
    {
    }
    Handle(const Handle&) = delete;
    Handle& operator=(const Handle&) = delete;
    ~Handle() { MPI_Comm_free(&communicator); }

    /// Runs `call`, and books its time as waiting.
    template <typename Call>
    void wait(Call call) const
    {
        const Stopwatch clock;
        call();
        *waitedSeconds += clock.seconds();
    }

    MPI_Comm communicator;
    std::shared_ptr<double> waitedSeconds;
};

} // namespace trigon::parallel
