#pragma once

#include "scattering/gisaxs_job.hpp"
#include "scattering/image.hpp"

#include <vector>

namespace trigon::scattering {

struct WeightedBeam {
    Beam beam;
    double weight = 1;
};

/// The plane waves that stand for a beam with divergence and bandwidth: five for each spread that
/// is not 0. Those that miss the surface are left out. The weights add up to 1.
std::vector<WeightedBeam> planeWaves(const Beam& nominal, const BeamKeys& keys);

/// A Gaussian blur of rms `sigma` pixels. At the edges it averages over the pixels that exist.
void blur(Image& image, int columns, double sigma);

} // namespace trigon::scattering
