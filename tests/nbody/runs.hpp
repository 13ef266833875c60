#pragma once

#include "core/context.hpp"
#include "support/same_bits.hpp"

#include <QString>

#include <string>

namespace trigon::test {

/// An `nbody` job with a usual cosmology. `initial` and `cosmology` are keys to go into those
/// tables, and `rest` further lines.
std::string simulationJob(const std::string& initial, const std::string& rest,
                          const std::string& cosmology = "sigma8 = 0.81");

Frame simulate(const std::string& toml, Device device = Device::Cpu,
               const std::filesystem::path& directory = {});

/// |found - expected| / |expected| for one array.
double apart(const Frame& found, const Frame& expected, const std::string& name);

/// Runs a job in the real engine twice: straight through, and with several SIGKILLs and a Stop,
/// resuming after each. Returns what is wrong, or nothing.
QString killAndResume(const QString& device, int particlesPerSide);

} // namespace trigon::test
