#pragma once

#include "core/frame.hpp"
#include "core/job.hpp"
#include "views/chart.hpp"
#include "views/point_cloud.hpp"

/// What the Queries workspace draws. A `picture` is the answer to `search::questions::picture`,
/// and a `frame` is a frame or the result.
namespace trigon::app::queries {

views::Points dataPoints(const Frame& picture, const Job& job);
/// The centres of the queries that are done, with their counts.
views::Points countedCentres(const Frame& picture, const Frame& frame, const Job& job);
/// The shapes of at most `most` queries, spread evenly over the table.
std::vector<std::vector<Vec3d>> queryOutlines(const Frame& picture, const Job& job,
                                              std::size_t most);

/// The share of the queries for each range of counts.
views::Curve countShares(const Frame& frame);
/// Lines of a name and a value; none before the end. Only a run times its tree, since a preview
/// may find it built.
std::vector<std::pair<QString, QString>> workReport(const Frame& frame, bool ofRun);

} // namespace trigon::app::queries
