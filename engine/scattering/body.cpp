#include "scattering/body.hpp"

#include <algorithm>
#include <bit>

namespace trigon::scattering {

void Body::evaluateGrid(std::span<const Probe> rows, std::span<const Probe> columns, Sums values,
                        const Sink& sink) const
{
    evaluate(gridProbes(rows, columns), values, sink);
}

std::vector<Probe> gridProbes(std::span<const Probe> rows, std::span<const Probe> columns)
{
    std::vector<Probe> probes;
    probes.reserve(rows.size() * columns.size());
    for (const Probe& row : rows) {
        for (const Probe& column : columns) {
            probes.push_back({row.re + column.re, row.im, row.shift});
        }
    }
    return probes;
}

std::int64_t valuesPerTask(double secondsPerValue, Device device)
{
    const double values = device == Device::Cuda
                              ? std::clamp(0.1 / secondsPerValue, 256.0, 32768.0)
                              : std::clamp(0.005 / secondsPerValue, 32.0, 2048.0);
    return static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(values)));
}

} // namespace trigon::scattering
