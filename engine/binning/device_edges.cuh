#pragma once

#include "binning/edges.hpp"
#include "device/cuda.cuh"

namespace trigon {

/// Owns the copies on the GPU of the edges that some `EdgeView`s refer to.
class DeviceEdges {
public:
    EdgeView upload(EdgeView host)
    {
        return {copies_.emplace_back(std::span(host.edges, host.bins + 1)).data(), host.bins};
    }

private:
    std::vector<DeviceBuffer<double>> copies_;
};

} // namespace trigon
