#include "nbody/analysis/power_spectrum.hpp"

#include <algorithm>
#include <numbers>
#include <numeric>

namespace trigon::nbody {
namespace {

constexpr const char* powerUnits = "(Mpc/h)^3";

double shotNoise(const Buffer<Body>& bodies, double box, const Team& team)
{
    double sum = 0;
    double squares = 0;
    for (const Body& body : bodies.download()) {
        sum += body.mass;
        squares += static_cast<double>(body.mass) * body.mass;
    }
    sum = team.ranks().total(sum);
    return std::pow(box, 3) * team.ranks().total(squares) / (sum * sum);
}

} // namespace

PowerBinner::PowerBinner(const MassMesh& masses, double box, Axis bins, const Team& team)
    : box_(box), bins_(std::move(bins)), team_(&team),
      deconvolution_(team.slabExecutor().device(), masses.deconvolution(1)),
      inPlane_(team.slabExecutor().device()), starts_(team.slabExecutor().device()),
      shells_(team.slabExecutor().device())
{
    const int highest = masses.layout().highestMode();
    const double topOfBins = std::pow(bins_.max() * box / (2 * std::numbers::pi), 2) + 1;
    shells_.resize(1 + static_cast<std::size_t>(std::min(3.0 * highest * highest, topOfBins)));

    std::vector<PlaneMode> inPlane;
    std::vector<std::uint32_t> starts(shells_.size() + 1);
    const auto squared = [](PlaneMode n) -> std::size_t { return n.row * n.row + n.z * n.z; };
    for (int row = -highest; row <= highest; ++row) {
        for (int z = 0; z <= highest; ++z) {
            const PlaneMode n{static_cast<std::int16_t>(row), static_cast<std::int16_t>(z)};
            if (squared(n) < shells_.size()) {
                inPlane.push_back(n);
                ++starts[squared(n) + 1];
            }
        }
    }
    std::ranges::stable_sort(inPlane, {}, squared);
    std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
    inPlane_.upload(inPlane);
    starts_.upload(starts);
}

Frame PowerBinner::measure(MeshView modes, double subtracted, const LinearTheory& theory)
{
    team_->slabExecutor().forEach(shells_.size(),
                                  step::SumShell{modes, deconvolution_.data(), inPlane_.data(),
                                                 starts_.data(), shells_.data()},
                                  256);
    const std::vector<Shell> shells = shells_.download();

    const auto size = static_cast<std::size_t>(bins_.size());
    std::vector<std::int64_t> counts(size);
    std::vector<double> wavenumbers(size);
    std::vector<double> power(size);
    std::vector<double> linear(size);
    for (std::size_t n2 = 1; n2 < shells.size(); ++n2) {
        const double k = 2 * std::numbers::pi / box_ * std::sqrt(static_cast<double>(n2));
        const std::optional<int> bin = bins_.find(k);
        if (const auto count = static_cast<double>(shells[n2].modes); bin && count > 0) {
            counts[*bin] += shells[n2].modes;
            wavenumbers[*bin] += count * k;
            power[*bin] += box_ * box_ * box_ * shells[n2].squares - count * subtracted;
            linear[*bin] += theory ? count * theory(k) : 0;
        }
    }
    team_->ranks().sum<std::int64_t>(counts);
    const auto mean = [&](std::vector<double> sums, const char* units) {
        team_->ranks().sum<double>(sums);
        std::ranges::transform(sums, counts, sums.begin(), [](double sum, std::int64_t count) {
            return count > 0 ? sum / static_cast<double>(count) : std::nan("");
        });
        return Array(std::move(sums), units);
    };
    Frame frame;
    frame.put("k_edges", Array(bins_.edges(), "h/Mpc"));
    frame.put("k_mean", mean(wavenumbers, "h/Mpc"));
    frame.put("modes", Array(counts));
    frame.put("power", mean(power, powerUnits));
    if (theory) {
        frame.put("linear", mean(linear, powerUnits));
    }
    return frame;
}

double powerBytes(const PowerKeys& keys)
{
    return MassMesh::bytes(*keys.mesh) + (keys.interlace ? 2 : 1) * Mesh::bytes(*keys.mesh);
}

Frame measurePower(const PowerKeys& keys, const Buffer<Body>& bodies, const Box& box, Team& team,
                   const LinearTheory& theory)
{
    MassMesh masses(*keys.mesh, keys.assignment, team);
    const Mesh modes(masses.slabs());
    masses.assign(bodies);
    masses.transformInto(modes.view());
    if (keys.interlace) {
        const Mesh shifted(masses.slabs());
        masses.assign(bodies, true);
        masses.transformInto(shifted.view());
        team.slabExecutor().forEach(modes.view().modeCount(),
                                    step::Interlace{modes.view(), shifted.view()});
    }
    const double noise = shotNoise(bodies, box.side, team);
    Frame frame = PowerBinner(masses, box.side, keys.k, team)
                      .measure(modes.view(), keys.subtractShotNoise ? noise : 0, theory);
    frame.put("shot_noise", Array::scalar(noise, powerUnits));
    return frame;
}

} // namespace trigon::nbody
