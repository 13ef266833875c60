#include "cli/hardware.hpp"

#include "core/parallel_for.hpp"
#include "device/gpu.hpp"

#include <fmt/format.h>

namespace trigon::cli {

Device chooseDevice(std::string_view choice)
{
    if (choice == "cpu") {
        return Device::Cpu;
    }
    if (choice == "cuda" && !hasGpu()) {
        throw Error(fmt::format("The device \"cuda\" cannot be used: {}.", whyNoGpu()));
    }
    if (!hasGpu()) {
        return Device::Cpu;
    }
    gpu(); // part of starting CUDA, so not to be timed with the first job
    return Device::Cuda;
}

std::string_view deviceName(Device device)
{
    return device == Device::Cuda ? "cuda" : "cpu";
}

std::string describeHardware(Device device)
{
    const int threads = threadCount();
    return device == Device::Cuda
               ? gpu().name
               : fmt::format("{} CPU thread{}", threads, threads == 1 ? "" : "s");
}

} // namespace trigon::cli
