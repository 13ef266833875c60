#pragma once

#include "scattering/band_table.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace trigon::scattering {

/// How a detector's directions become outgoing waves.
struct Optics {
    Matrix toWavevector; ///< gives k_f in the scene, but the sine of the exit angle for its z
    double wavenumber = 0;
    double incidentKx = 0;
    int oversample = 1;
    bool keepsDown = true; ///< which parts of the outgoing wave the chosen term uses
    bool keepsUp = true;
};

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
    [[nodiscard]] int raysPerPixel() const { return optics_.oversample * optics_.oversample; }
    [[nodiscard]] const Optics& optics() const { return optics_; }
    /// For `joinParts`: one for each row, or column, of rays.
    [[nodiscard]] std::span<const Vec3d> rowParts() const { return rowParts_; }
    [[nodiscard]] std::span<const Vec3d> columnParts() const { return columnParts_; }

    /// The cross-section per steradian and sample area at pixels numbered row by row. With
    /// `useTables`, pieces that have a table are interpolated.
    void intensities(std::span<const std::int64_t> pixels, bool useTables, std::span<float> values,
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
    Optics optics_;
    std::vector<Wave> incident_;
    std::vector<Vec3d> rowParts_;
    std::vector<Vec3d> columnParts_;
    RayRange range_;
};

} // namespace trigon::scattering
