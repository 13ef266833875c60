#pragma once

#include "core/context.hpp"
#include "correlation/counting/counter.hpp"
#include "correlation/job.hpp"

namespace trigon::correlation {

/// Chooses how a job's triangles are counted, and says why if that is not as the job asks. The
/// first pass decides for all. It goes by a cost model and not by a trial, so that a job always
/// takes the same path.
class TripletPaths {
public:
    TripletPaths(const TripletsJob& job, Device device);

    std::unique_ptr<Counter> counterFor(const Pass& pass, Sink& sink);
    /// "direct", "bits", or "tree" for the approximation of `slop`.
    [[nodiscard]] std::string algorithmUsed() const;

private:
    enum class Path : std::uint8_t { Direct, Bits, Tree };

    [[nodiscard]] Path choose(const Pass& pass, Sink& sink) const;
    /// Empty if bit matrices can count the pass.
    [[nodiscard]] std::string obstacleToBits(const Pass& pass) const;

    TriangleBinning binning_;
    Algorithm algorithm_;
    double slop_;
    Device device_;
    std::optional<Path> path_;
};

} // namespace trigon::correlation
