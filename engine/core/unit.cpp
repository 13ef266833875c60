#include "core/unit.hpp"

#include "core/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numbers>

namespace trigon {
namespace {

struct Spelling {
    Unit unit;
    std::string_view symbol;
    double amount; ///< of `unit`
};

constexpr double radian = 180 / std::numbers::pi;

/// Each unit's own symbol comes first.
constexpr auto spellings = std::to_array<Spelling>({
    {Unit::None, "", 1},
    {Unit::MpcOverH, "Mpc/h", 1},
    {Unit::MpcOverH, "kpc/h", 1e-3},
    {Unit::MpcOverH, "Gpc/h", 1e3},
    {Unit::HOverMpc, "h/Mpc", 1},
    {Unit::KmPerSecond, "km/s", 1},
    {Unit::Degree, "deg", 1},
    {Unit::Degree, "°", 1},
    {Unit::Degree, "arcmin", 1.0 / 60},
    {Unit::Degree, "arcsec", 1.0 / 3600},
    {Unit::Degree, "rad", radian},
    {Unit::Degree, "mrad", radian / 1000},
    {Unit::Nanometre, "nm", 1},
    {Unit::Nanometre, "Å", 0.1},
    {Unit::Nanometre, "A", 0.1},
    {Unit::Nanometre, "µm", 1e3},
    {Unit::Nanometre, "um", 1e3},
    {Unit::Millimetre, "mm", 1},
    {Unit::Millimetre, "µm", 1e-3},
    {Unit::Millimetre, "um", 1e-3},
    {Unit::Millimetre, "cm", 10},
    {Unit::Millimetre, "m", 1e3},
    {Unit::PerNanometre, "1/nm", 1},
    {Unit::PerNanometre, "1/Å", 10},
    {Unit::PerNanometre, "1/A", 10},
    {Unit::PerSquareNanometre, "1/nm²", 1},
    {Unit::KiloElectronVolt, "keV", 1},
    {Unit::KiloElectronVolt, "eV", 1e-3},
    {Unit::GigaElectronVolt, "GeV", 1},
    {Unit::GigaElectronVolt, "MeV", 1e-3},
    {Unit::GramPerCubicCentimetre, "g/cm³", 1},
    {Unit::Tesla, "T", 1},
    {Unit::Minute, "min", 1},
    {Unit::Minute, "s", 1.0 / 60},
    {Unit::Minute, "h", 60},
});

} // namespace

std::string_view symbol(Unit unit)
{
    return std::ranges::find(spellings, unit, &Spelling::unit)->symbol;
}

std::optional<double> parseQuantity(std::string_view text, Unit unit)
{
    text = trimmed(text);
    text.remove_prefix(text.starts_with('+') ? 1 : 0);
    double number = 0;
    const char* const last = std::to_address(text.end());
    const auto [end, status] = std::from_chars(std::to_address(text.begin()), last, number);
    if (status != std::errc()) {
        return std::nullopt;
    }
    const std::string_view typed = trimmed({end, last});
    if (typed.empty()) {
        return number;
    }
    for (const Spelling& spelling : spellings) {
        if (spelling.unit == unit && spelling.symbol == typed) {
            return number * spelling.amount;
        }
    }
    return std::nullopt;
}

} // namespace trigon
