#include "app/simulate/figures.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>

namespace trigon::app::simulate {
namespace {

using views::Curve;
using views::CurveStyle;

/// A run keeps under `view/` what the other jobs have at the root.
std::vector<double> column(const Frame& frame, const std::string& name)
{
    for (const std::string& path : {"view/" + name, name}) {
        if (frame.has(path)) {
            return frame.at(path).toDoubles();
        }
    }
    return {};
}

double boxOf(const Frame& frame)
{
    return frame.attributes["view/box"].numberOr(frame.attributes["halos/box"].numberOr(1));
}

std::vector<Vec3d> haloCentres(const Frame& frame)
{
    std::vector<Vec3d> centres(column(frame, "halos/x").size());
    for (int axis = 0; axis < 3; ++axis) {
        const std::vector<double> along = column(frame, std::string("halos/") + "xyz"[axis]);
        for (std::size_t halo = 0; halo < centres.size(); ++halo) {
            centres[halo][axis] = along.at(halo);
        }
    }
    return centres;
}

/// A periodic square under the weights ¼, ½, ¼ along both axes. They remove a pattern of period
/// two, which is how the initial lattice shows on a mesh that is twice as fine.
std::vector<double> smoothed(const Array& square)
{
    const std::size_t side = square.shape().at(0);
    std::vector<double> values = square.toDoubles();
    for (int pass = 0; pass < 2; ++pass) {
        std::vector<double> transposed(values.size());
        for (std::size_t row = 0; row < side; ++row) {
            const auto at = [&](std::size_t column) {
                return values.at(row * side + column % side);
            };
            for (std::size_t column = 0; column < side; ++column) {
                transposed[column * side + row] =
                    (at(column + side - 1) + 2 * at(column) + at(column + 1)) / 4;
            }
        }
        values = std::move(transposed);
    }
    return values;
}

/// How many values are at least as large as each, times `weight`, in a few hundred points.
Curve cumulative(std::vector<double> values, double weight)
{
    std::ranges::sort(values, std::greater());
    Curve curve;
    for (std::size_t rank = values.size(); rank > 0; rank -= 1 + rank / 40) {
        curve.x.push_back(values[rank - 1]);
        curve.y.push_back(weight * static_cast<double>(rank));
    }
    return curve;
}

} // namespace

views::Points pointsOf(const Frame& frame)
{
    const double side = boxOf(frame);
    views::Points points{.box = views::Box{{}, {side, side, side}}, .unit = "Mpc/h"};
    if (frame.has("view/position")) {
        points.positions = frame.at("view/position");
        points.values = frame.at("view/density");
        points.valueName = "Density / mean";
        points.total = frame.attributes["view/particles"].integer();
        points.noun = "particles";
    } else if (frame.has("halos/mass")) {
        std::vector<double> coordinates;
        for (const Vec3d& centre : haloCentres(frame)) {
            coordinates.insert(coordinates.end(), {centre.x, centre.y, centre.z});
        }
        points.positions = Array(coordinates, {coordinates.size() / 3, 3}, "Mpc/h");
        points.noun = "halos";
    }
    return points;
}

views::Rings haloRings(const Frame& frame)
{
    constexpr std::size_t mostRings = 60;
    constexpr double usualDensity = 8.6e10; // Msun/h per (Mpc/h)³, for a result that states none
    const double density = 200 * frame.attributes["view/mean_density"].numberOr(usualDensity);
    views::Rings rings{haloCentres(frame)};
    rings.centres.resize(std::min(mostRings, rings.centres.size()));
    const std::vector<double> masses = column(frame, "halos/mass");
    for (std::size_t halo = 0; halo < rings.centres.size(); ++halo) {
        rings.radii.push_back(2 *
                              std::cbrt(3 * masses.at(halo) / (4 * std::numbers::pi * density)));
    }
    return rings;
}

views::Lines domainEdges(const Frame& frame)
{
    const std::vector<double> lows = column(frame, "domains/low");
    const std::vector<double> highs = column(frame, "domains/high");
    views::Lines lines;
    for (std::size_t i = 0; i + 2 < lows.size(); i += 3) {
        const views::Box box{{lows[i], lows[i + 1], lows[i + 2]},
                             {highs.at(i), highs.at(i + 1), highs.at(i + 2)}};
        for (std::vector<Vec3d>& face : views::facesOf(box)) {
            face.push_back(face.front());
            lines.paths.push_back(std::move(face));
        }
    }
    return lines;
}

views::Cells slabOf(const Frame& frame)
{
    if (!frame.has("view/slab")) {
        return {};
    }
    const Array& slab = frame.at("view/slab");
    const Axis side = Axis::linear(0, boxOf(frame), static_cast<int>(slab.shape().at(0)));
    std::vector<double> densities = smoothed(slab);
    // A cell that no particle touches is only a thin part of a void, not a special value.
    std::ranges::replace(densities, 0.0, 1e-9);
    return {.x = side,
            .y = side,
            .values = Array(std::move(densities), slab.shape(), ""),
            .name = "Density / mean"};
}

Curve powerCurve(const Frame& frame, const QString& name, int colour)
{
    return {.name = name,
            .x = column(frame, "power/k_mean"),
            .y = column(frame, "power/power"),
            .style = CurveStyle::LineAndMarkers,
            .colour = colour};
}

Curve linearCurve(const Frame& frame)
{
    return {.name = "Linear theory",
            .x = frame.has("view/power/linear") ? column(frame, "power/k_mean")
                                                : std::vector<double>(),
            .y = column(frame, "power/linear"),
            .style = CurveStyle::Dashed,
            .colour = 2};
}

std::optional<views::Range> powerLimits(const std::vector<Frame>& frames)
{
    views::Range limits;
    for (const Frame& frame : frames) {
        const Value& now = frame.attributes["view/redshift"];
        if (!now.isNumber()) {
            continue;
        }
        for (const char* end : {"view/start_redshift", "view/end_redshift"}) {
            // Linear power grows as a², or a little more slowly.
            const double growth = (1 + now.number()) / (1 + frame.attributes[end].number());
            for (const char* name : {"power/power", "power/linear"}) {
                for (const double power : column(frame, name)) {
                    limits.include(power * growth * growth, views::Scale::Log);
                }
            }
        }
    }
    if (limits.empty()) {
        return std::nullopt;
    }
    return views::Range{limits.min / 2, limits.max * 2};
}

Curve powerRatio(const Frame& frame, const Frame& other)
{
    Curve ratio = powerCurve(frame, {}, 0);
    const Curve base = powerCurve(other, {}, 0);
    if (base.x.size() < 2) {
        return {};
    }
    for (std::size_t i = 0; i < ratio.x.size(); ++i) {
        const double k = ratio.x[i];
        const auto above =
            std::lower_bound(base.x.begin() + 1, base.x.end() - 1, k) - base.x.begin();
        const double share =
            std::log(k / base.x[above - 1]) / std::log(base.x[above] / base.x[above - 1]);
        const double power = base.y[above - 1] * std::pow(base.y[above] / base.y[above - 1], share);
        ratio.y[i] = share >= 0 && share <= 1 ? ratio.y[i] / power : std::nan("");
    }
    return ratio;
}

Curve massFunction(const Frame& frame, const QString& name, int colour)
{
    Curve curve = cumulative(column(frame, "halos/mass"), std::pow(boxOf(frame), -3));
    curve.name = name;
    curve.colour = colour;
    curve.style = curve.x.size() < 20 ? CurveStyle::LineAndMarkers
                                      : (colour == 0 ? CurveStyle::Line : CurveStyle::Dashed);
    return curve;
}

Curve energyDrift(const Frame& frame, const QString& name, int colour)
{
    Curve curve{.name = name,
                .x = column(frame, "accuracy/energy_redshift"),
                .y = column(frame, "accuracy/energy_drift"),
                .colour = colour};
    std::ranges::transform(curve.x, curve.x.begin(), [](double z) { return 1 / (1 + z); });
    std::ranges::transform(curve.y, curve.y.begin(), [](double drift) { return 100 * drift; });
    curve.style = curve.x.size() == 1 ? CurveStyle::Markers : CurveStyle::Line;
    return curve;
}

Curve rankShares(const Frame& frame, const std::string& quantity, const QString& name)
{
    const std::vector<double> values = column(frame, "domains/" + quantity);
    const double total = std::reduce(values.begin(), values.end());
    Curve curve{.name = name, .style = CurveStyle::Steps};
    if (!(total > 0)) {
        return curve;
    }
    curve.edges = {-0.5};
    for (const double value : values) {
        curve.x.push_back(curve.edges.back() + 0.5);
        curve.y.push_back(value * static_cast<double>(values.size()) / total);
        curve.edges.push_back(curve.edges.back() + 1);
    }
    return curve;
}

Curve accelerationShares(const Frame& frame)
{
    const std::vector<double> g = column(frame, "acceleration");
    std::vector<double> sizes(g.size() / 3);
    for (std::size_t i = 0; i < sizes.size(); ++i) {
        sizes[i] = std::hypot(g[3 * i], g[3 * i + 1], g[3 * i + 2]);
    }
    return cumulative(sizes, 1 / static_cast<double>(sizes.size()));
}

} // namespace trigon::app::simulate
