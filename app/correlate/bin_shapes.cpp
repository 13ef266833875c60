#include "app/correlate/bin_shapes.hpp"

#include "core/random.hpp"

namespace trigon::app::correlate {
namespace {

using correlation::Sides;
using correlation::TripletMode;

constexpr std::size_t spreadSize = 48;

/// Up to `spreadSize` triangles at random places in the bin, less those that do not exist.
std::vector<Sides> spreadOf(const correlation::TriangleBinning& binning, views::BinIndex bin)
{
    Random random(1);
    std::vector<Sides> spread;
    for (int attempt = 0; attempt < 2000 && spread.size() < spreadSize; ++attempt) {
        correlation::TriangleCoordinates place{};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            place[axis] = random.uniform(binning.axes[axis].lower(bin[axis]),
                                         binning.axes[axis].upper(bin[axis]));
        }
        const Sides sides = correlation::sidesAt(binning.mode, place);
        const bool ordered = sides[0] > 0 && sides[0] <= sides[1] &&
                             (binning.mode == TripletMode::Sqt ? place[2] >= 0 && place[2] <= 180
                                                               : sides[1] <= sides[2]);
        if (ordered && sides[2] <= sides[0] + sides[1]) {
            spread.push_back(sides);
        }
    }
    return spread;
}

/// The bin's middle may be no triangle where the bin is cut by what is possible. The mean of its
/// triangles always is one.
Sides typicalSides(const correlation::TriangleBinning& binning, views::BinIndex bin)
{
    const Sides central = binning.centralSides(bin);
    const auto isInBin = [&](const auto& entry) { return binning.find(entry) == bin; };
    const bool ordered = binning.mode == TripletMode::Sqt ? central[0] <= central[1]
                                                          : std::ranges::is_sorted(central);
    if (ordered && central[2] < central[0] + central[1] &&
        std::ranges::any_of(correlation::entriesOf(binning.mode, central), isInBin)) {
        return central;
    }
    Sides mean{};
    double total = 0;
    for (const auto& [sides, weight] : binning.quadrature(bin, 2)) {
        total += weight;
        for (std::size_t side = 0; side < 3; ++side) {
            mean[side] += (sides[side] - mean[side]) * weight / total;
        }
    }
    return mean;
}

views::TriangleFigure multipolesTriangle(const Study& study)
{
    const Axis& distances = study.measurement().axes()[1].bins;
    const auto sidesAt = [&](double angle) {
        const double first = distances.centre(study.bin()[1]);
        return correlation::sidesAt(TripletMode::Sqt,
                                    {first, distances.centre(study.bin()[2]) / first, angle});
    };
    views::TriangleFigure figure{sidesAt(study.angle()), {"r₁", "r₂", "r₃"}, "θ", "Mpc/h"};
    for (int angle = 0; angle <= 180; angle += 10) {
        figure.spread.push_back(sidesAt(angle));
    }
    return figure;
}

} // namespace

std::optional<views::TriangleFigure> pickedTriangle(const Study& study)
{
    const Measurement& measurement = study.measurement();
    if (measurement.subject() == Subject::Multipoles) {
        return multipolesTriangle(study);
    }
    if (!measurement.binning() || !measurement.isPossible(study.bin())) {
        return std::nullopt;
    }
    const correlation::TriangleBinning& binning = *measurement.binning();
    views::TriangleFigure figure{typicalSides(binning, study.bin()),
                                 {"s", "qs", "c"},
                                 "θ",
                                 "Mpc/h",
                                 spreadOf(binning, study.bin())};
    if (binning.mode != TripletMode::Sqt) {
        // Sorted sides look steadiest on the longest as their base.
        const auto onLongest = [](Sides& sides) { sides = {sides[2], sides[0], sides[1]}; };
        onLongest(figure.sides);
        std::ranges::for_each(figure.spread, onLongest);
        figure.sideNames = {"r₃", "r₁", "r₂"};
        figure.angleName.clear();
    }
    return figure;
}

} // namespace trigon::app::correlate
