#include "histogram/lab/binnings_job.hpp"

namespace trigon::histogram {

Choices<Parameterisation> choices(Parameterisation /*tag*/)
{
    return {{Parameterisation::Angle, "angle", "s, q, θ"},
            {Parameterisation::Cosine, "cosine", "s, q, cos θ"},
            {Parameterisation::Sides, "sides", "a, b, c"}};
}

void describe(Schema<ShapeBins>& schema)
{
    schema.add("count", &ShapeBins::count, "Bins per axis").range(1, mostBinsPerAxis);
    schema.add("offset", &ShapeBins::offset, "Offset")
        .range(-0.5, 0.5)
        .help("Moves the inner edges by this share of a bin.");
    schema.add("spacing", &ShapeBins::spacing, "Spacing")
        .range(-1, 1)
        .help("At 0 the bins are even. Above, they widen along each axis as logarithmic bins do; "
              "below, they narrow.");
    schema.add("parameterisation", &ShapeBins::parameterisation, "Coordinates")
        .editor("stops")
        .help("Two sides a = s and b = qs meet at the angle θ, and c closes the triangle.");
}

void describe(Schema<TriangleSource>& schema)
{
    schema.add("count", &TriangleSource::count, "Number")
        .range(1000, 5'000'000)
        .help("Drawn from points on straight filaments, with s from 3 to 5 Mpc/h and q from 1.5 to "
              "2.5.");
    schema.add("thickness", &TriangleSource::thickness, "Filament radius")
        .unit(Unit::MpcOverH)
        .range(0.5, 3)
        .help("The points' Gaussian scatter about their filament.");
    schema.add("seed", &TriangleSource::seed, "Seed");
}

void describe(Schema<BinningsJob>& schema)
{
    schema.add("left", &BinningsJob::left, "Left binning");
    schema.add("right", &BinningsJob::right, "Right binning");
    schema.add("triangles", &BinningsJob::triangles, "Triangles");
}

const JobKind& binningsKind()
{
    static const JobKind kind =
        declareJob<BinningsJob>("binnings", "One set of triangles under two binnings", R"(
[left]
count = 6

[right]
count = 16
)");
    return kind;
}

} // namespace trigon::histogram
