#pragma once

#include "scattering/image.hpp"
#include "scattering/tabulation.hpp"

#include <functional>
#include <optional>
#include <string>

namespace trigon::scattering {

/// A detector frame under one plane wave.
struct Exposure {
    Image intensity;
    /// If it was interpolated: the worst of |a - b| / (b + 1e-6 max b) over a sample of pixels,
    /// with b the direct sum.
    std::optional<double> sampledError;
};

/// Wraps the intensities so far as a frame for the sink.
using Picture = std::function<Frame(Image)>;

/// Interpolates where that pays, and sums directly after all if the sample disagrees. A slow frame
/// goes from coarse to fine. `label` is added to the names of the phases. Of the workshop's ranks,
/// only the leader gets the whole frame.
Exposure expose(Illumination& illumination, Evaluation evaluation, Workshop& workshop,
                const std::string& label, const Picture& picture);

} // namespace trigon::scattering
