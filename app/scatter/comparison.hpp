#pragma once

#include "app/scatter/shot.hpp"

#include <vector>

namespace trigon::app::scatter {

/// A measured frame, and how to lay it over the simulated one.
struct Measurement {
    /// Rows and columns of the detector, ends excluded.
    struct Patch {
        scattering::PixelPoint first;
        scattering::PixelPoint last;
    };

    Array counts; ///< float32 [rows, columns] as stored; NaN where the detector marked a pixel
    Array mask;   ///< empty, or like `counts`: all but 0 masks
    bool flipRows = false;
    bool flipColumns = false;
    std::vector<Patch> beamstop;
};

/// counts = photons × the simulated counts for one photon + background, by Poisson likelihood.
struct Comparison {
    Array measured;
    Array model;
    Array residual; ///< (measured - model) / sqrt(model)
    Array mask;     ///< gaps, marked and masked pixels, the beamstop and the specular spot
    double photons = 0;
    double background = 0;
    double reducedChiSquare = 0;
    std::size_t fittedPixels = 0; ///< those above the horizon that are not masked
};

/// Throws `InputError` if frame, mask and detector differ in shape.
Comparison compare(const Shot& shot, const Measurement& measurement);

} // namespace trigon::app::scatter
