#include "parallel/launch.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <initializer_list>

// NOLINTBEGIN(concurrency-mt-unsafe): the environment is used before any thread starts.
namespace trigon::parallel {
namespace {

/// From the first of these variables that is set.
std::optional<int> numberIn(std::initializer_list<const char*> variables)
{
    for (const char* variable : variables) {
        if (const char* text = std::getenv(variable)) {
            int number = 0;
            std::from_chars(text, text + std::string_view(text).size(), number);
            return number;
        }
    }
    return std::nullopt;
}

/// "0,1,2" if three GPUs can be opened. Asking CUDA would fix its choice.
std::string usableGpus()
{
    constexpr int mostGpus = 64;
    std::string list;
    for (int node = 0, found = 0; node < mostGpus; ++node) {
        const int device = open(fmt::format("/dev/nvidia{}", node).c_str(), O_RDONLY | O_CLOEXEC);
        if (device >= 0) {
            close(device);
            list += fmt::format("{}{}", list.empty() ? "" : ",", found++);
        }
    }
    return list;
}

} // namespace

std::optional<int> launchedRank()
{
    const auto size = numberIn({"OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS"});
    return size == 1 ? std::nullopt : numberIn({"OMPI_COMM_WORLD_RANK", "PMIX_RANK", "PMI_RANK"});
}

void takeOneGpu()
{
    const auto localRank = numberIn(
        {"OMPI_COMM_WORLD_LOCAL_RANK", "MPI_LOCALRANKID", "PALS_LOCAL_RANKID", "SLURM_LOCALID"});
    const char* const variable = "CUDA_VISIBLE_DEVICES";
    const char* given = std::getenv(variable);
    const std::string list = given != nullptr ? given : usableGpus();
    if (localRank && list.find(',') != std::string::npos) {
        setenv(variable, entryInTurn(list, *localRank).c_str(), 1);
    }
}

std::string entryInTurn(std::string_view list, int localRank)
{
    for (auto skipped = localRank % (std::ranges::count(list, ',') + 1); skipped > 0; --skipped) {
        list.remove_prefix(list.find(',') + 1);
    }
    return std::string(list.substr(0, list.find(',')));
}

} // namespace trigon::parallel
// NOLINTEND(concurrency-mt-unsafe)
