#pragma once

/// Marks a scalar formula that CPU loops and CUDA kernels both call.
#ifdef __CUDACC__
#define TRIGON_HOST_DEVICE __host__ __device__
#else
#define TRIGON_HOST_DEVICE
#endif

/// Float64 steps that round once each on every device. The host compiler is told never to fuse a
/// multiply with an add; on the GPU only these intrinsics prevent it.
namespace trigon::exact {

TRIGON_HOST_DEVICE inline double times(double a, double b)
{
#ifdef __CUDA_ARCH__
    return __dmul_rn(a, b);
#else
    return a * b;
#endif
}

TRIGON_HOST_DEVICE inline double square(double a)
{
    return times(a, a);
}

} // namespace trigon::exact
