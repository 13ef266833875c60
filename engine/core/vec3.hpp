#pragma once

#include "core/portable.hpp"

namespace trigon {

/// A point or vector that host code and kernels share, where Eigen would be too heavy.
template <typename T>
struct Vec3 {
    T x{};
    T y{};
    T z{};

    TRIGON_HOST_DEVICE T& operator[](int axis) { return axis == 0 ? x : (axis == 1 ? y : z); }
    TRIGON_HOST_DEVICE T operator[](int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }

    friend TRIGON_HOST_DEVICE Vec3 operator+(Vec3 a, Vec3 b)
    {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }
    friend TRIGON_HOST_DEVICE Vec3 operator-(Vec3 a, Vec3 b)
    {
        return {a.x - b.x, a.y - b.y, a.z - b.z};
    }
    friend TRIGON_HOST_DEVICE Vec3 operator*(T factor, Vec3 a)
    {
        return {factor * a.x, factor * a.y, factor * a.z};
    }
    friend bool operator==(const Vec3&, const Vec3&) = default;
};

using Vec3d = Vec3<double>;
using Vec3f = Vec3<float>;

template <typename T>
TRIGON_HOST_DEVICE T dot(Vec3<T> a, Vec3<T> b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

template <typename T>
TRIGON_HOST_DEVICE Vec3<T> cross(Vec3<T> a, Vec3<T> b)
{
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

namespace exact {

/// (ax bx + ay by) + az bz, with the same bits on every device.
TRIGON_HOST_DEVICE inline double dot(Vec3d a, Vec3d b)
{
    return (times(a.x, b.x) + times(a.y, b.y)) + times(a.z, b.z);
}

} // namespace exact
} // namespace trigon
