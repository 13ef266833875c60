#include "correlation/job.hpp"

namespace trigon::correlation {

std::optional<Vec3d> CatalogJob::period() const
{
    return box ? std::optional(Vec3d{(*box)[0], (*box)[1], (*box)[2]}) : std::nullopt;
}

LineOfSight PairsJob::lineOfSight() const
{
    return los.value_or(box ? LineOfSight::Z : LineOfSight::Midpoint);
}

std::vector<NamedAxis> PairsJob::axes() const
{
    switch (mode) {
    case PairMode::RMu:
        return {{"r", Unit::MpcOverH, bins.r}, {"mu", Unit::None, bins.mu.closedAt(1)}};
    case PairMode::RpPi:
        return {{"rp", Unit::MpcOverH, bins.rp}, {"pi", Unit::MpcOverH, bins.pi}};
    case PairMode::Theta:
        return {{"theta", Unit::Degree, bins.theta.closedAt(180)}};
    case PairMode::R:
        break;
    }
    return {{"r", Unit::MpcOverH, bins.r}};
}

std::vector<NamedAxis> TripletsJob::axes() const
{
    switch (mode) {
    case TripletMode::Sides:
        return {{"r1", Unit::MpcOverH, bins.r1},
                {"r2", Unit::MpcOverH, bins.r2},
                {"r3", Unit::MpcOverH, bins.r3}};
    case TripletMode::Ruv:
        return {{"r", Unit::MpcOverH, bins.r},
                {"u", Unit::None, bins.u.closedAt(1)},
                {"v", Unit::None, bins.v.closedAt(1)}};
    case TripletMode::Sqt:
        break;
    }
    return {{"s", Unit::MpcOverH, bins.s},
            {"q", Unit::None, bins.q},
            {"theta", Unit::Degree, bins.theta.closedAt(180)}};
}

TriangleBinning TripletsJob::binning() const
{
    const std::vector<NamedAxis> named = axes();
    return {mode, {named[0].axis, named[1].axis, named[2].axis}};
}

} // namespace trigon::correlation
