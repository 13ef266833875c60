#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace trigon {

/// The unit in which a job key is stated.
enum class Unit : std::uint8_t {
    None,
    MpcOverH,
    HOverMpc,
    KmPerSecond,
    Degree,
    Nanometre,
    Millimetre,
    PerNanometre,
    PerSquareNanometre,
    KiloElectronVolt,
    GigaElectronVolt,
    GramPerCubicCentimetre,
    Tesla,
    Minute,
};

std::string_view symbol(Unit unit);

/// Reads "0.2", "0.2 deg" or "3 mrad" as an amount of `unit`; nothing if it is none of that kind.
std::optional<double> parseQuantity(std::string_view text, Unit unit);

} // namespace trigon
