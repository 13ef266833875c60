#pragma once

#include "core/schema.hpp"

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace trigon::scattering {

enum class ShapeType : std::uint8_t {
    Box,
    Pyramid,
    Prism,
    Cylinder,
    Spheroid,
    Cone,
    Sphere,
    TruncatedSphere,
    Mesh,
};
Choices<ShapeType> choices(ShapeType tag);

enum class Method : std::uint8_t { Exact, Centroid };
Choices<Method> choices(Method tag);

/// A solid in its own frame, in nm and degrees. Built-in ones stand on z = 0, centred on the z
/// axis.
struct Shape {
    ShapeType type = ShapeType::Box;
    double length = 10;
    double width = 10;
    double radius = 5;
    int sides = 6;
    double edge = 5;
    double height = 10;
    double angle = 60;
    std::filesystem::path file;
    double scale = 1;

    /// The height at which the solid would end by itself, as at a cone's tip; may be infinite.
    [[nodiscard]] double naturalHeight() const;
    /// The numeric keys of this type, but for a mesh's `scale`.
    [[nodiscard]] std::vector<std::string> sizeKeys() const;
    /// Sets one of `sizeKeys`, and refuses a value outside its range.
    void setSize(std::string_view key, double value);
};
void describe(Schema<Shape>& schema);

/// Refuses `centroid` for a built-in shape.
void checkMethod(const Shape& shape, Method method);

} // namespace trigon::scattering
