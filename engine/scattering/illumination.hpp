#pragma once

#include "scattering/band_table.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace trigon::scattering {

/// A scene, lit by its plane wave and seen by a detector: the distorted-wave Born approximation,
/// pixel by pixel. Threads may share it.
class Illumination {
public:
    Illumination(Scene scene, const Detector& detector, int oversample, Term term);

    [[nodiscard]] const Scene& scene() const { return scene_; }
    [[nodiscard]] Scene& scene() { return scene_; }
    [[nodiscard]] const Detector& detector() const { return *detector_; }
    [[nodiscard]] const RayRange& range() const { return range_; }
    /// In each medium, less the wave that the chosen term leaves out.
    [[nodiscard]] const Wave& incident(int medium) const { return incident_[medium]; }
    [[nodiscard]] int raysPerPixel() const { return oversample_ * oversample_; }

    /// The cross-section per steradian and sample area at pixels numbered row by row. With
    /// `useTables`, pieces that have a table are interpolated.
    void intensities(std::span<const std::int64_t> pixels, bool useTables, std::span<double> values,
                     const Sink& sink) const;

private:
    struct Scratch;

    void castRays(std::span<const std::int64_t> pixels, Scratch& scratch) const;
    void findRange();
    void addPopulation(const Population& population, bool useTables, Scratch& scratch,
                       const Sink& sink) const;
    void addTerm(const Piece& piece, bool inUp, bool outUp, Scratch& scratch) const;
    void addSummed(const Piece& piece, Scratch& scratch, const Sink& sink) const;

    Scene scene_;
    const Detector* detector_;
    int oversample_;
    Term term_;
    Matrix toWavevector_; ///< from a direction of the detector to k_f in the scene
    double incidentKx_;
    std::vector<Wave> incident_;
    RayRange range_;
};

} // namespace trigon::scattering
