#include "device/gpu.hpp"

#include "core/error.hpp"

namespace trigon {

const std::string& whyNoGpu()
{
    static const std::string reason = [] {
        if constexpr (withCuda) {
            return detail::startCuda();
        }
        return std::string("this build has no CUDA kernels (TRIGON_CUDA=ON adds them)");
    }();
    return reason;
}

const Gpu& gpu()
{
    if constexpr (withCuda) {
        if (hasGpu()) {
            static const Gpu described = detail::describeGpu();
            return described;
        }
    }
    throw Error("No GPU can be used: " + whyNoGpu() + '.');
}

} // namespace trigon
