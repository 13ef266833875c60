#pragma once

#include "scattering/detector.hpp"

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::scattering {

/// A detector as the job and its pyFAI file describe it together.
struct Instrument {
    Detector detector;
    const DetectorModel* model = nullptr; ///< if known: it tells the gaps
    std::optional<double> wavelength;     ///< in nm, if the pyFAI file names one
    std::vector<std::string> warnings;
};

/// `poniText` is the content of the file that `keys` name, if any.
Instrument makeInstrument(const DetectorKeys& keys, std::string_view poniText);

} // namespace trigon::scattering
