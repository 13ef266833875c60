#pragma once

#include "core/frame.hpp"
#include "views/chart.hpp"
#include "views/heat_map.hpp"
#include "views/point_cloud.hpp"

/// What the views draw, from a frame or the result of any job in this workspace. Each is empty if
/// the frame has nothing for it.
namespace trigon::app::simulate {

/// A run's particles, or else the halos of a `halos` job.
views::Points pointsOf(const Frame& frame);
/// The most massive halos, at twice the radius that holds 200 times the mean density.
views::Rings haloRings(const Frame& frame);
/// The edges of the domains of a run on several ranks.
views::Lines domainEdges(const Frame& frame);
views::Cells slabOf(const Frame& frame);

views::Curve powerCurve(const Frame& frame, const QString& name, int colour);
views::Curve linearCurve(const Frame& frame);
/// Limits that hold P(k) from the start of these runs to their end, judged by a frame of each.
std::optional<views::Range> powerLimits(const std::vector<Frame>& frames);
/// P(k) of `frame` over that of `other`, which is interpolated if its bins differ.
views::Curve powerRatio(const Frame& frame, const Frame& other);
/// The number density of halos above each mass.
views::Curve massFunction(const Frame& frame, const QString& name, int colour);
/// In percent, against the scale factor.
views::Curve energyDrift(const Frame& frame, const QString& name, int colour);
/// Each rank's `quantity`, a dataset of `view/domains`, over the mean of all ranks.
views::Curve rankShares(const Frame& frame, const std::string& quantity, const QString& name);
/// The share of a `forces` job's particles above each acceleration.
views::Curve accelerationShares(const Frame& frame);

} // namespace trigon::app::simulate
