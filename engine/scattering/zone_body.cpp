#include "core/error.hpp"
#include "core/quadrature.hpp"
#include "device/gpu.hpp"
#include "scattering/body.hpp"
#include "scattering/zone_transform.hpp"

#include <algorithm>

namespace trigon::scattering {
namespace {

using scalar::Disc;
using scalar::ZoneForm;

/// The transform of a disc is an entire function of its radius squared, and so of z. Gauss-Legendre
/// quadrature along the axis is therefore exact, once it has enough nodes for the phases.
class ZoneBody : public Body {
public:
    ZoneBody(const Zone& zone, Device device)
        : zone_(zone), device_(device),
          form_(zone.isWholeSphere()                 ? ZoneForm::UnitSphere
                : !zone.spherical && zone.slope == 0 ? ZoneForm::Cylinder
                                                     : ZoneForm::Stack)
    {
    }

    void evaluate(std::span<const Probe> probes, Sums values, const Sink& sink) const override
    {
        sink.throwIfCancelled();
        const std::vector<Disc> stack = discs(probes);
        if (device_ == Device::Cpu) {
            std::ranges::transform(probes, values.begin(), [&](const Probe& q) {
                const auto [re, im] =
                    zoneTransform(form_, stack.data(), static_cast<int>(stack.size()), q);
                return std::complex(re, im);
            });
        } else if constexpr (withCuda) {
            transformZoneOnGpu(form_, stack, probes, values);
        }
    }

    [[nodiscard]] double secondsPerValue() const override
    {
        return device_ == Device::Cpu && form_ == ZoneForm::Stack ? 5e-6 : 1.5e-7;
    }
    [[nodiscard]] double volume() const override { return zone_.volume(); }

private:
    [[nodiscard]] int orderFor(std::span<const Probe> probes) const
    {
        const double widest =
            zone_.radiusAt(zone_.spherical ? std::clamp(0.0, zone_.low, zone_.high) : zone_.low);
        const double radialSweep = std::abs(widest - zone_.radiusAt(zone_.low)) +
                                   std::abs(widest - zone_.radiusAt(zone_.high));
        double phase = 0;
        for (const auto& [re, im, shift] : probes) {
            const double radial = std::sqrt(re.x * re.x + re.y * re.y + im.x * im.x + im.y * im.y);
            const double axial = std::abs(re.z) + std::abs(im.z);
            phase = std::max(phase, radial * radialSweep + axial * (zone_.high - zone_.low) / 2);
        }
        if (phase > 2e4) {
            throw InputError("A curved shape spans more than 3,000 periods of the largest q. Is "
                             "its size in nm?");
        }
        return 4 * static_cast<int>(std::ceil((phase / 2 + 2.5 * std::cbrt(phase) + 4) / 4));
    }

    [[nodiscard]] std::vector<Disc> discs(std::span<const Probe> probes) const
    {
        const double half = (zone_.high - zone_.low) / 2;
        std::vector<Disc> stack;
        for (const auto& [x, weight] :
             gaussLegendre(form_ == ZoneForm::Stack ? orderFor(probes) : 1)) {
            const double z = zone_.low + half * (1 + x);
            const double radiusSquared = zone_.radiusAt(z) * zone_.radiusAt(z);
            stack.push_back({z, radiusSquared, pi * radiusSquared * half * weight});
        }
        return stack;
    }

    Zone zone_;
    Device device_;
    ZoneForm form_;
};

} // namespace

std::shared_ptr<const Body> makeBody(const Zone& zone, Device device)
{
    return std::make_shared<ZoneBody>(zone, device);
}

} // namespace trigon::scattering
