#pragma once

#include "core/job.hpp"
#include "scattering/detector.hpp"
#include "scattering/form_factor_job.hpp"
#include "scattering/layout.hpp"
#include "scattering/material.hpp"

#include <map>
#include <optional>
#include <string>
#include <vector>

namespace trigon::scattering {

struct BeamKeys {
    std::optional<double> wavelength;
    std::optional<double> energyKev;
    std::optional<double> alphaI;
    double sampleRotation = 0;
    double photons = 1;
    std::array<double, 2> divergence{}; ///< vertical and horizontal
    double bandwidth = 0;
};
void describe(Schema<BeamKeys>& schema);

/// A plane wave, in nm and degrees.
struct Beam {
    double wavelength = 0;
    double alphaI = 0;
    double sampleRotation = 0;
    double azimuth = 0; ///< towards +y; only the rays of a divergent beam have one

    [[nodiscard]] double wavenumber() const { return 2 * pi / wavelength; }
};

struct Layer {
    std::string material;
    double thickness = 10;
    double roughness = 0;
};
void describe(Schema<Layer>& schema);

struct Substrate {
    std::string material;
    double roughness = 0;
};
void describe(Schema<Substrate>& schema);

enum class ScanParameter : std::uint8_t { AlphaI, SampleRotation, EnergyKev };
Choices<ScanParameter> choices(ScanParameter tag);

struct Scan {
    ScanParameter parameter = ScanParameter::AlphaI;
    std::vector<double> values;
    std::optional<Axis> axis;

    [[nodiscard]] std::vector<double> steps() const;
};
void describe(Schema<Scan>& schema);

/// The paths of the distorted-wave Born approximation: where the wave is reflected.
enum class Term : std::uint8_t { All, Neither, Before, After, Both };
Choices<Term> choices(Term tag);

/// Detector frames of particles on and in a stack of layers.
struct GisaxsJob {
    BeamKeys beam;
    std::map<std::string, Material> materials;
    std::vector<Layer> layers;
    Substrate substrate;
    std::vector<Layout> layouts;
    DetectorKeys detector;
    std::optional<Scan> scan;
    Evaluation evaluation = Evaluation::Auto;
    Term term = Term::All;
    bool maps = true;

    /// One for each frame.
    [[nodiscard]] std::vector<Beam> beams() const;
    /// The heights of the upper faces of the layers and the substrate, from 0 downwards.
    [[nodiscard]] std::vector<double> interfaces() const;
    /// The materials of the media: vacuum, the layers, the substrate.
    [[nodiscard]] std::vector<std::string> media() const;
    /// Those of all particles and cores.
    [[nodiscard]] std::vector<Shape> shapes() const;
};
void describe(Schema<GisaxsJob>& schema);

const JobKind& gisaxsKind();

} // namespace trigon::scattering
