#pragma once

#include <optional>
#include <string>
#include <string_view>

/// What a launcher such as mpirun or srun tells a process, before MPI has started.
namespace trigon::parallel {

/// This process's rank; nothing unless a launcher has started it as one of several.
std::optional<int> launchedRank();

/// Hides from CUDA all GPUs but this rank's, so that every thread uses that one.
void takeOneGpu();

/// The entry for `localRank` of a list such as "0,1,2,3", taken in turn.
std::string entryInTurn(std::string_view list, int localRank);

} // namespace trigon::parallel
