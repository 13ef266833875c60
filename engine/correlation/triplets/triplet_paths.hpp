#pragma once

#include "core/context.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// Chooses how a job's triangles are counted.
class TripletPaths {
public:
    TripletPaths(const TripletsJob& job, Device device);

    std::unique_ptr<Counter> counterFor(const Pass& pass, Sink& sink);
    [[nodiscard]] std::string algorithmUsed() const { return "direct"; }

private:
    TriangleBinning binning_;
    Device device_;
};

} // namespace trigon::correlation
