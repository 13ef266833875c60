#pragma once

#include "core/job.hpp"
#include "histogram/lab/shape_bins.hpp"

namespace trigon::histogram {

struct TriangleSource {
    int count = 500'000;
    double thickness = 0.8; ///< of the filaments, Mpc/h
    std::int64_t seed = 1;
};

/// One set of triangles under two binnings.
struct BinningsJob {
    ShapeBins left;
    ShapeBins right;
    TriangleSource triangles;
};

constexpr int mostBinsPerAxis = 48;

Choices<Parameterisation> choices(Parameterisation tag);
void describe(Schema<ShapeBins>& schema);
void describe(Schema<TriangleSource>& schema);
void describe(Schema<BinningsJob>& schema);

const JobKind& binningsKind();

} // namespace trigon::histogram
