#pragma once

#include <array>
#include <cstdint>

namespace trigon::histogram {

/// How a GPU's threads share the counters.
enum class Strategy : std::uint8_t {
    Global, ///< atomic adds in device memory
    Shared, ///< each block has a copy in shared memory
    Hybrid, ///< each block has the busiest cells in shared memory
    Warp,   ///< lanes with the same cell combine before one adds in device memory
    Auto,
};

constexpr std::array gpuStrategies{Strategy::Global, Strategy::Shared, Strategy::Hybrid,
                                   Strategy::Warp};

/// The shared memory that a block's copy of an unweighted cell takes.
constexpr int bytesPerCounter = 4;

} // namespace trigon::histogram
