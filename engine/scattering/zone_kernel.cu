#include "scattering/stream_buffer.cuh"
#include "scattering/zone_transform.hpp"

namespace trigon::scattering::scalar {
namespace {

__global__ void zoneKernel(ZoneForm form, const Disc* discs, int discCount,
                           const BasicProbe<double>* probes, int probeCount, Number* values)
{
    if (const int i = blockIdx.x * blockDim.x + threadIdx.x; i < probeCount) {
        values[i] = zoneTransform(form, discs, discCount, probes[i]);
    }
}

} // namespace

void transformZoneOnGpu(ZoneForm form, std::span<const Disc> discs,
                        std::span<const BasicProbe<double>> probes, Sums values)
{
    constexpr int threads = 64;
    const StreamBuffer<Disc> discsOnGpu(discs);
    const StreamBuffer<BasicProbe<double>> probesOnGpu(probes);
    const StreamBuffer<Number> valuesOnGpu(values.size());
    zoneKernel<<<blocksFor(probes.size(), threads), threads, 0, cudaStreamPerThread>>>(
        form, discsOnGpu.data(), static_cast<int>(discs.size()), probesOnGpu.data(),
        static_cast<int>(probes.size()), valuesOnGpu.data());
    download(valuesOnGpu, values);
}

} // namespace trigon::scattering::scalar
