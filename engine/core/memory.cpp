#include "core/memory.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <filesystem>
#include <fstream>

namespace trigon {
namespace {

std::atomic<int> sharers = 1;

/// Physical memory, or the tightest cap of this process's control groups and those above them.
double machineLimit()
{
    double limit =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) { // "0::/path", or "4:memory:/path"
        const bool unified = line.starts_with("0::/");
        if (!unified && line.find(":memory:/") == std::string::npos) {
            continue;
        }
        const std::filesystem::path root = unified ? "/sys/fs/cgroup" : "/sys/fs/cgroup/memory";
        std::filesystem::path folder = root;
        for (const auto& step : std::filesystem::path("." + line.substr(line.find('/')))) {
            folder /= step;
            std::ifstream file(folder / (unified ? "memory.max" : "memory.limit_in_bytes"));
            if (double cap = 0; file >> cap) {
                limit = std::min(limit, cap);
            }
        }
    }
    return limit;
}

/// The address space that the program and its libraries take.
double codeBytes()
{
    std::array<double, 6> pages{}; // the first is the total, and the last the data
    std::ifstream sizes("/proc/self/statm");
    for (double& count : pages) {
        sizes >> count;
    }
    return (pages.front() - pages.back()) * static_cast<double>(sysconf(_SC_PAGESIZE));
}

double capOn(decltype(RLIMIT_AS) resource)
{
    rlimit cap{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &cap);
    return static_cast<double>(cap.rlim_cur);
}

} // namespace

double memoryLimit()
{
    static const double machine = machineLimit();
    static const double code = codeBytes();
    return std::min({machine / sharers, capOn(RLIMIT_DATA), capOn(RLIMIT_AS) - code});
}

void shareMemoryAmong(int processes)
{
    sharers = processes;
}

void requireMemory(double bytes, std::string_view what, std::string_view cure)
{
    constexpr double trifle = 1e6; // spares the callers in loops two system calls
    if (!(bytes <= trifle) && !(bytes <= memoryLimit())) {
        throw InputError(fmt::format("{} would need {} of memory, and there are {}{}. {}", what,
                                     formatBytes(bytes), formatBytes(memoryLimit()),
                                     sharers > 1 ? " for each rank" : "", cure));
    }
}

} // namespace trigon
