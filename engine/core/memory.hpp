#pragma once

#include <string_view>

namespace trigon {

/// The bytes this process may use: physical memory, or less under a ulimit or a control group.
double memoryLimit();

/// From now on, this many processes divide the memory of the machine or the control group.
void shareMemoryAmong(int processes);

/// Refuses, before anything is allocated, what could not fit. `what` completes "... would need
/// 8 TB of memory", and `cure` is a sentence. The size is a double so that products cannot wrap.
void requireMemory(double bytes, std::string_view what, std::string_view cure);

} // namespace trigon
