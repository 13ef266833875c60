#pragma once

#include "core/vec3.hpp"

#include <cmath>

/// The force between two particles that the mesh leaves out, in the S2 split of GreeM (Ishiyama,
/// Fukushige and Makino 2009). Lengths are in units of half the cutoff, so that r is their ξ.
namespace trigon::nbody {

/// The spline kernel of Monaghan and Lattanzio, which is Newtonian beyond 2.8 softening lengths.
constexpr double splineRadiusPerSoftening = 2.8;

/// Added to every r², so that a particle's pull on itself is 0 rather than NaN.
constexpr float leastSquaredDistance = 1e-18F;

/// The mesh carries a share ξ³ `meshCore` + `meshRim` of Newton's force, for ξ up to 2.
template <typename T>
TRIGON_HOST_DEVICE T meshCore(T xi, T xiSquared)
{
    return T(1.6) + xiSquared * (T(-1.6) + xi * (T(0.5) + xi * (T(12.0 / 35) - xi * T(0.15))));
}

/// ζ = max(0, ξ - 1) removes a branch.
template <typename T>
TRIGON_HOST_DEVICE T meshRim(T xi, T zeta)
{
    const T zeta3 = zeta * zeta * zeta;
    return zeta3 * (zeta3 * (T(3.0 / 35) + xi * (T(18.0 / 35) + xi * T(0.2))));
}

template <typename T>
TRIGON_HOST_DEVICE T meshForceShare(T xi)
{
    return xi * xi * xi * meshCore(xi, xi * xi) + meshRim(xi, std::fmax(xi - 1, T(0)));
}

/// The same for the potential.
template <typename T>
TRIGON_HOST_DEVICE T meshPotentialShare(T xi)
{
    const T zeta = std::fmax(xi - 1, T(0));
    const T zeta3 = zeta * zeta * zeta;
    const T xi2 = xi * xi;
    const T tail = T(0.4) + xi * (T(-0.1) + xi * (T(-2.0 / 35) + xi * T(3.0 / 140)));
    return xi * (T(52.0 / 35) + xi2 * (T(-0.8) + xi2 * tail)) -
           zeta3 * zeta3 * zeta * (T(3.0 / 35) + xi * T(1.0 / 35));
}

/// The softened force over Newton's, at `u` < 1 spline radii.
template <typename T>
TRIGON_HOST_DEVICE T softenedForceShare(T u)
{
    const T u3 = u * u * u;
    return u < T(0.5)
               ? u3 * (T(32.0 / 3) + u * u * (T(-38.4) + u * 32))
               : u3 * (T(64.0 / 3) + u * (-48 + u * (T(38.4) - u * T(32.0 / 3)))) - T(1.0 / 15);
}

/// The same for the potential.
template <typename T>
TRIGON_HOST_DEVICE T softenedPotentialShare(T u)
{
    const T u2 = u * u;
    return u < T(0.5)
               ? u * (T(2.8) + u2 * (T(-16.0 / 3) + u2 * (T(9.6) - u * T(6.4))))
               : u * (T(3.2) + u2 * (T(-32.0 / 3) + u * (16 + u * (T(-9.6) + u * T(32.0 / 15))))) -
                     T(1.0 / 15);
}

struct Softening {
    float radiusSquared = 0; ///< of the spline
    float inverseRadius = 0;
};

/// All that a pair kernel needs to know of a job.
struct PairLaw {
    float unitsPerTick = 0;
    float reach = 2; ///< the cutoff, or the spline's radius if that is larger
    Softening softening;
    bool withPotential = false;
};

/// What sources have added up to at one place, without the factor G.
struct Pull {
    Vec3f force;
    float depth = 0; ///< minus the potential
};

TRIGON_HOST_DEVICE inline float squaredDistance(Vec3f offset)
{
    return leastSquaredDistance + offset.x * offset.x + offset.y * offset.y + offset.z * offset.z;
}

TRIGON_HOST_DEVICE inline float inverseRoot(float x)
{
#ifdef __CUDA_ARCH__
    float inverse = 0; // rsqrtf would spend three more instructions on denormals
    asm("rsqrt.approx.ftz.f32 %0, %1;" : "=f"(inverse) : "f"(x));
    return inverse;
#else
    return 1 / std::sqrt(x);
#endif
}

/// Clamps to [0, 1], which a GPU does as part of the instruction before.
TRIGON_HOST_DEVICE inline float saturated(float x)
{
#ifdef __CUDA_ARCH__
    return __saturatef(x);
#else
    return std::fmin(std::fmax(x, 0.0F), 1.0F);
#endif
}

/// Adds a source that lies `offset` away.
template <bool WithPotential>
TRIGON_HOST_DEVICE void addPair(Pull& pull, Vec3f offset, float mass, Softening softening)
{
    const float r2 = squaredDistance(offset);
    const float inverse = inverseRoot(r2);
    const float r = r2 * inverse;
    const float xi = std::fmin(r, 2.0F);
    float forceShare = 1;
    float potentialShare = 1;
    if (r2 < softening.radiusSquared) {
        forceShare = softenedForceShare(r * softening.inverseRadius);
        potentialShare = softenedPotentialShare(r * softening.inverseRadius);
    }
    const float newton = mass * inverse;
    pull.force =
        pull.force + (newton * (inverse * inverse) * (forceShare - meshForceShare(xi))) * offset;
    if constexpr (WithPotential) {
        pull.depth += newton * (potentialShare - meshPotentialShare(xi));
    }
}

/// The same in fewer steps, for a source outside the softening's spline.
template <bool WithPotential>
TRIGON_HOST_DEVICE void addDistantPair(Pull& pull, Vec3f offset, float mass)
{
    const float xi2 = std::fmin(squaredDistance(offset), 4.0F);
    const float inverse = inverseRoot(xi2);
    const float xi = xi2 * inverse;
    const float share = 1 - meshRim(xi, saturated(xi - 1));
    pull.force =
        pull.force + (mass * (share * (inverse * inverse * inverse) - meshCore(xi, xi2))) * offset;
    if constexpr (WithPotential) {
        pull.depth += mass * inverse * (1 - meshPotentialShare(xi));
    }
}

} // namespace trigon::nbody
