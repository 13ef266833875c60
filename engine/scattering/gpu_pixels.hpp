#pragma once

#include "scattering/illumination.hpp"

namespace trigon::scattering {

/// All that the pixels of an illumination need, in GPU memory. Every piece must have a table.
struct GpuPixels;
std::shared_ptr<const GpuPixels> uploadPixels(const Illumination& illumination);

/// `Illumination::intensities` of the pixels from `first` on, on the calling thread's stream.
void interpolatePixels(const GpuPixels& pixels, std::int64_t first, std::span<float> values);

} // namespace trigon::scattering
