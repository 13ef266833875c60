#include "core/memory.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

namespace trigon {

double memoryLimit()
{
    double limit =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
        if (rlimit cap{}; getrlimit(resource, &cap) == 0) {
            limit = std::min(limit, static_cast<double>(cap.rlim_cur));
        }
    }
    if (double cap = 0; std::ifstream("/sys/fs/cgroup/memory.max") >> cap) {
        limit = std::min(limit, cap);
    }
    return limit;
}

void requireMemory(double bytes, std::string_view what, std::string_view cure)
{
    static const double limit = memoryLimit();
    if (!(bytes <= limit)) {
        throw InputError(fmt::format("{} would need {} of memory, and there are {}. {}", what,
                                     formatBytes(bytes), formatBytes(limit), cure));
    }
}

} // namespace trigon
