#pragma once

#include "core/frame.hpp"
#include "scattering/gisaxs_job.hpp"

#include <map>
#include <string>

#include <QStringList>

namespace trigon::app::scatter {

/// One detector frame of a result, with the geometry to read it.
struct Shot {
    scattering::Detector detector; ///< aimed for `beam`
    scattering::Beam beam;
    Array intensity; ///< float32 [rows, columns]
    Array gaps;
    std::map<std::string, double> criticalAngles; ///< in degrees, of the materials in use

    [[nodiscard]] Vec3d directBeam() const;
    [[nodiscard]] Vec3d specularBeam() const;
};

/// How many shots a result or a partial frame holds.
int shotCount(const Frame& frame);
Shot shotOf(const Frame& frame, const scattering::GisaxsJob& job, int index);

/// One for each shot of a job that has a scan.
QStringList scanLabels(const scattering::GisaxsJob& job);
/// Enough values for percentiles, and the largest.
Array sampleOf(std::span<const float> values);

/// The unit vector with these angles, in degrees.
Vec3d rayAt(double alpha, double phi);
double alphaOf(Vec3d ray);
double phiOf(Vec3d ray);

} // namespace trigon::app::scatter
