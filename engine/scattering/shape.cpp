#include "scattering/shape.hpp"

#include "scattering/matrix.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {

Choices<ShapeType> choices(ShapeType /*tag*/)
{
    return {{ShapeType::Box, "box", "Box"},
            {ShapeType::Pyramid, "pyramid", "Pyramid"},
            {ShapeType::Prism, "prism", "Prism"},
            {ShapeType::Cylinder, "cylinder", "Cylinder"},
            {ShapeType::Spheroid, "spheroid", "Spheroid"},
            {ShapeType::Cone, "cone", "Cone"},
            {ShapeType::Sphere, "sphere", "Sphere"},
            {ShapeType::TruncatedSphere, "truncated_sphere", "Truncated sphere"},
            {ShapeType::Mesh, "mesh", "Mesh file"}};
}

Choices<Method> choices(Method /*tag*/)
{
    return {{Method::Exact, "exact", "Exact"}, {Method::Centroid, "centroid", "Centroid sum"}};
}

void describe(Schema<Shape>& schema)
{
    const auto size = [&](const char* key, double Shape::* member, const char* label) {
        return schema.add(key, member, label).unit(Unit::Nanometre).above(0).required();
    };
    schema.add("type", &Shape::type, "Type").required();
    size("length", &Shape::length, "Length").when("type", {"box", "pyramid"}).help("Along x.");
    size("width", &Shape::width, "Width").when("type", {"box", "pyramid"}).help("Along y.");
    size("radius", &Shape::radius, "Radius")
        .when("type", {"cylinder", "spheroid", "cone", "sphere", "truncated_sphere"});
    schema.add("sides", &Shape::sides, "Sides").range(3, 100000).required().when("type", {"prism"});
    size("edge", &Shape::edge, "Edge").when("type", {"prism"}).help("One corner lies on +x.");
    size("height", &Shape::height, "Height")
        .when("type",
              {"box", "pyramid", "prism", "cylinder", "spheroid", "cone", "truncated_sphere"});
    schema.add("angle", &Shape::angle, "Side angle")
        .unit(Unit::Degree)
        .above(0)
        .below(180)
        .required()
        .when("type", {"pyramid", "cone"})
        .help("Between the base and the sides.");
    schema.add("file", &Shape::file, "File")
        .required()
        .when("type", {"mesh"})
        .help("STL, OBJ, PLY or a HipGISAXS table. It is never recentred.");
    schema.add("scale", &Shape::scale, "File unit")
        .unit(Unit::Nanometre)
        .above(0)
        .when("type", {"mesh"});
}

double Shape::naturalHeight() const
{
    if (type == ShapeType::TruncatedSphere) {
        return 2 * radius;
    }
    if ((type == ShapeType::Pyramid || type == ShapeType::Cone) && angle < 90) {
        const double inradius = type == ShapeType::Cone ? radius : std::min(length, width) / 2;
        return inradius * std::tan(angle * degree);
    }
    return std::numeric_limits<double>::infinity();
}

std::vector<std::string> Shape::sizeKeys() const
{
    std::vector<std::string> keys;
    for (const Field& field : schemaOf<Shape>().field().children) {
        if (type != ShapeType::Mesh && field.condition &&
            std::ranges::count(field.condition->values, choiceName(type)) > 0) {
            keys.push_back(field.key);
        }
    }
    return keys;
}

void Shape::setSize(std::string_view key, double value)
{
    try {
        const Value checked = complete(*schemaOf<Shape>().field().find(key), value);
        if (key == "sides") {
            sides = static_cast<int>(checked.integer());
            return;
        }
    } catch (const InputError& error) {
        throw InputError(fmt::format("one of its samples is no valid size: {} {} Narrow it.", key,
                                     error.reason()));
    }
    static const std::map<std::string_view, double Shape::*> members{
        {"length", &Shape::length}, {"width", &Shape::width},   {"radius", &Shape::radius},
        {"edge", &Shape::edge},     {"height", &Shape::height}, {"angle", &Shape::angle}};
    this->*members.at(key) = value;
}

void checkMethod(const Shape& shape, Method method)
{
    if (method == Method::Centroid && shape.type != ShapeType::Mesh) {
        throw InputError("method", R"("centroid" is for meshes only. Use "exact".)");
    }
}

} // namespace trigon::scattering
