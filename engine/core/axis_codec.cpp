#include "core/axis_codec.hpp"

namespace trigon {
namespace {

enum class Spacing : std::uint8_t { Linear, Log };

Choices<Spacing> choices(Spacing /*tag*/)
{
    return {{Spacing::Linear, "linear", "Linear"}, {Spacing::Log, "log", "Logarithmic"}};
}

struct AxisKeys {
    std::optional<double> min;
    std::optional<double> max;
    std::optional<int> count;
    std::optional<Spacing> scale;
    std::optional<std::vector<double>> edges;
};

void describe(Schema<AxisKeys>& schema)
{
    schema.add("min", &AxisKeys::min, "Lowest edge");
    schema.add("max", &AxisKeys::max, "Highest edge");
    schema.add("count", &AxisKeys::count, "Bins");
    schema.add("scale", &AxisKeys::scale, "Spacing").help("Linear unless given.");
    schema.add("edges", &AxisKeys::edges, "Edges").help("In place of the other keys.");
}

} // namespace

void Codec<Axis>::declare(Field& field)
{
    Codec<AxisKeys>::declare(field);
    field.editor = "axis";
}

Axis Codec<Axis>::read(const Value& value, const std::filesystem::path& directory)
{
    const AxisKeys keys = Codec<AxisKeys>::read(value, directory);
    if (keys.edges && !keys.min && !keys.max && !keys.count && !keys.scale) {
        return Axis(*keys.edges);
    }
    if (keys.edges || !keys.min || !keys.max || !keys.count) {
        throw InputError("an axis takes either min, max and count, or edges alone.");
    }
    const auto make = keys.scale == Spacing::Log ? Axis::logarithmic : Axis::linear;
    return make(*keys.min, *keys.max, *keys.count);
}

} // namespace trigon
