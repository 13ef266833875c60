#pragma once

#include "support/jobs.hpp"
#include "support/same_bits.hpp"
#include "tracking/event.hpp"

namespace trigon::test {

/// The result of a seeding job, given without its `kind`.
Frame seeding(const std::string& job, const std::filesystem::path& directory = {},
              Device device = Device::Cpu, Sink* sink = nullptr);

std::vector<std::int64_t> integers(const Frame& frame, std::string_view name);

/// Seeds a random detector with random cuts, and compares with `plainSeeding`. The detectors have
/// barrels, discs, unused and skipped layers, doubled hits and hits on the axes.
QString differenceOnRandomDetector(std::uint64_t seed, Device device);

/// The same for `copies` hits in nearly the same place on each layer, which overflow every arena.
QString differenceOnBundle(int copies, Device device);

} // namespace trigon::test
