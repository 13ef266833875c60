#pragma once

#include "core/context.hpp"

#include <string>
#include <string_view>

namespace trigon::cli {

/// `choice` is "auto", "cpu" or "cuda". Asking for a GPU that is not there is an error.
Device chooseDevice(std::string_view choice);

/// "cpu" or "cuda"
std::string_view deviceName(Device device);

/// "NVIDIA H100 80GB HBM3", or "8 CPU threads"
std::string describeHardware(Device device);

} // namespace trigon::cli
