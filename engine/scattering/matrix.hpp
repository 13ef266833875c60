#pragma once

#include "core/vec3.hpp"

#include <array>
#include <cmath>
#include <numbers>

namespace trigon::scattering {

constexpr double pi = std::numbers::pi;
constexpr double degree = pi / 180;

inline double length(Vec3d vector)
{
    return std::sqrt(dot(vector, vector));
}

inline Vec3d toVector(const std::array<double, 3>& parts)
{
    return {parts[0], parts[1], parts[2]};
}

/// A linear map of space, by rows.
struct Matrix {
    Vec3d x{1, 0, 0};
    Vec3d y{0, 1, 0};
    Vec3d z{0, 0, 1};

    static Matrix scaling(double sx, double sy, double sz)
    {
        return {{sx, 0, 0}, {0, sy, 0}, {0, 0, sz}};
    }

    /// Right-handed turns about the fixed x, then y, then z axis, in degrees.
    static Matrix rotation(double rx, double ry, double rz)
    {
        const Vec3d c{std::cos(rx * degree), std::cos(ry * degree), std::cos(rz * degree)};
        const Vec3d s{std::sin(rx * degree), std::sin(ry * degree), std::sin(rz * degree)};
        return Matrix{{c.z, -s.z, 0}, {s.z, c.z, 0}, {0, 0, 1}} *
               Matrix{{c.y, 0, s.y}, {0, 1, 0}, {-s.y, 0, c.y}} *
               Matrix{{1, 0, 0}, {0, c.x, -s.x}, {0, s.x, c.x}};
    }

    [[nodiscard]] Vec3d row(int axis) const { return axis == 0 ? x : (axis == 1 ? y : z); }
    [[nodiscard]] double determinant() const { return dot(x, cross(y, z)); }
    [[nodiscard]] Matrix transposed() const
    {
        return {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}};
    }

    friend Vec3d operator*(const Matrix& m, Vec3d v)
    {
        return {dot(m.x, v), dot(m.y, v), dot(m.z, v)};
    }
    friend Matrix operator*(const Matrix& a, const Matrix& b)
    {
        const Matrix columns = b.transposed();
        return {columns * a.x, columns * a.y, columns * a.z};
    }
};

/// A linear map, then a shift.
struct Placement {
    Matrix map;
    Vec3d shift;

    Vec3d operator()(Vec3d point) const { return map * point + shift; }
    friend Placement operator*(const Placement& outer, const Placement& inner)
    {
        return {outer.map * inner.map, outer(inner.shift)};
    }
};

} // namespace trigon::scattering
