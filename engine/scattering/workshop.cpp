#include "scattering/workshop.hpp"

#include "core/error.hpp"
#include "core/parallel_for.hpp"
#include "core/text.hpp"
#include "io/file_content.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

constexpr double thinnestPart = 1e-6;

std::string spell(const Matrix& m)
{
    return fmt::format("[{} {} {} {} {} {} {} {} {}]", m.x.x, m.x.y, m.x.z, m.y.x, m.y.y, m.y.z,
                       m.z.x, m.z.y, m.z.z);
}

Bounds boundsOf(const Mesh& mesh, std::span<const SurfaceElement> elements,
                const Placement& placement)
{
    constexpr std::int64_t verticesPerTask = 2048;
    const std::int64_t count = std::ssize(mesh.vertices);
    std::vector<Bounds> shares(tilesFor(count, verticesPerTask));
    parallelFor(0, std::ssize(shares), [&](std::int64_t task) {
        const std::int64_t first = task * verticesPerTask;
        Bounds share;
        for (std::int64_t i = first; i < std::min(count, first + verticesPerTask); ++i) {
            share.include(placement(mesh.vertices[i]));
        }
        shares[task] = share;
    });
    Bounds box;
    for (const Bounds& share : shares) {
        box.include(share);
    }
    for (const SurfaceElement& element : elements) {
        box.include(placement(element.centroid));
    }
    return box;
}

Placement fileUnits(const Shape& shape)
{
    return {Matrix::scaling(shape.scale, shape.scale, shape.scale), {}};
}

/// Turns a whole sphere within itself so that horizontal planes cut it across its axis.
Matrix levelled(const Matrix& map)
{
    const Vec3d axis = (1 / length(map.z)) * map.z;
    const Vec3d side = cross(std::abs(axis.x) < 0.6 ? Vec3d{1, 0, 0} : Vec3d{0, 1, 0}, axis);
    const Vec3d first = (1 / length(side)) * side;
    return map * Matrix{first, cross(axis, first), axis}.transposed();
}

/// The zone between two heights; nothing if it is tilted, so that the cut is no zone.
std::optional<CurvedShape> sliceZone(CurvedShape shape, double low, double high)
{
    auto& [zone, placement] = shape;
    if (zone.isWholeSphere()) {
        placement.map = levelled(placement.map);
    }
    const Vec3d up = placement.map.z;
    if (std::hypot(up.x, up.y) > 1e-12 * std::abs(up.z)) {
        return std::nullopt;
    }
    const auto [from, to] =
        std::minmax({(low - placement.shift.z) / up.z, (high - placement.shift.z) / up.z});
    zone.low = std::max(zone.low, from);
    zone.high = std::min(zone.high, to);
    if (!zone.spherical) {
        placement.shift = placement({0, 0, zone.low});
        zone = {false, 0, zone.high - zone.low, zone.radiusAt(zone.low), zone.slope};
    }
    return shape;
}

} // namespace

void Workshop::log(const std::string& line)
{
    if (said_.insert(line).second) {
        context_->sink().log(line);
        remarks_.append(Value::Table{{"text", line}});
    }
}

void Workshop::warn(const std::string& topic, const std::string& text)
{
    if (said_.insert(topic).second) {
        context_->sink().warning(text);
        remarks_.append(Value::Table{{"topic", topic}, {"text", text}});
    }
}

void Workshop::repeat(const Value& remarks)
{
    for (const Value& remark : remarks.list()) {
        if (remark["topic"].isNull()) {
            log(remark["text"].text());
        } else {
            warn(remark["topic"].text(), remark["text"].text());
        }
    }
}

std::shared_ptr<const io::MeshFile> Workshop::meshFile(const std::filesystem::path& file)
{
    auto& loaded = meshes_[file];
    if (!loaded) {
        io::requireReadable(file);
        context_->noteInput(file);
        stamps_[file] = fileStamp(file);
        loaded = context_->cache().obtain<io::MeshFile>(stamps_[file], [&] {
            context_->sink().phase("Reading " + file.filename().string());
            return context_->fileIo([&] { return io::readMesh(file, &context_->sink()); });
        });
        const auto triangles = std::ssize(loaded->mesh.triangles) + std::ssize(loaded->elements);
        log(fmt::format("{}: {} triangles{}{}.", file.filename().string(), formatCount(triangles),
                        loaded->repairs.empty() ? "" : "; ", join(loaded->repairs, "; ")));
    }
    return loaded;
}

std::string Workshop::identify(const Shape& shape, Method method)
{
    const int device = static_cast<int>(context_->device());
    if (shape.type == ShapeType::Mesh) {
        return fmt::format("{} {} {}", device, static_cast<int>(method), stamps_.at(shape.file));
    }
    return fmt::format("{} {} {} {} {} {} {} {} {}", device, static_cast<int>(shape.type),
                       shape.length, shape.width, shape.radius, shape.sides, shape.edge,
                       shape.height, shape.angle);
}

Solid Workshop::polyhedron(const Mesh& mesh, Method method, std::string identity)
{
    const Bounds box = boundsOf(mesh, {}, {});
    return {makeBody(mesh, box.centre(), method, context_->device()),
            {{}, box.centre()},
            box,
            std::move(identity)};
}

Solid Workshop::whole(const Shape& shape, Method method, const Placement& placement)
{
    if (shape.type != ShapeType::Mesh && shape.height > shape.naturalHeight() * (1 + 1e-9)) {
        warn("height",
             fmt::format("A {} of this size ends at {:.4g} nm, below its height of {} nm.",
                         choiceName(shape.type), shape.naturalHeight(), shape.height));
    }
    if (const auto curved = curvedShape(shape)) {
        const Placement total = placement * curved->placement;
        return {makeBody(curved->zone, context_->device()), total, curved->zone.bounds(total),
                identify(shape, method) + spell(placement.map)};
    }
    const auto source = shape.type == ShapeType::Mesh
                            ? meshFile(shape.file)
                            : std::make_shared<const io::MeshFile>(tessellate(shape, 0));
    if (!source->elements.empty() && method != Method::Centroid) {
        throw InputError("method", "a HipGISAXS table has no vertices, so it allows only "
                                   "\"centroid\". Set that, or load the mesh itself.");
    }
    const std::string key = identify(shape, method);
    const auto own = obtain<Solid>(key, [&]() -> Solid {
        if (source->elements.empty()) {
            return polyhedron(source->mesh, method, key);
        }
        const Vec3d centre = boundsOf({}, source->elements, {}).centre();
        return {makeBody(source->elements, centre, context_->device()), {{}, centre}};
    });
    const Placement total = placement * fileUnits(shape);
    return {own->body, total * own->placement, boundsOf(source->mesh, source->elements, total),
            key + spell(total.map)};
}

Solid Workshop::slice(const Shape& shape, const Solid& uncut, const Matrix& map, double low,
                      double high)
{
    const std::string key = fmt::format("{} from {} to {}", uncut.identity, low, high);
    if (const auto curved = curvedShape(shape)) {
        if (const auto sliced = sliceZone({curved->zone, uncut.placement}, low, high)) {
            return {makeBody(sliced->zone, context_->device()), sliced->placement,
                    sliced->zone.bounds(sliced->placement), key};
        }
        log("A curved shape is both tilted and cut, so it is tessellated.");
    }
    return *obtain<Solid>(key, [&] {
        const int segments = shape.type == ShapeType::TruncatedSphere ? 128 : 256;
        Mesh mesh = shape.type == ShapeType::Mesh ? meshFile(shape.file)->mesh
                                                  : tessellate(shape, segments);
        mesh = slab(placed(std::move(mesh), Placement{map, {}} * fileUnits(shape)), low, high);
        return mesh.triangles.empty() ? Solid{} : polyhedron(mesh, Method::Exact, key);
    });
}

std::vector<Part> Workshop::cut(const Shape& shape, Method method, const Placement& placement,
                                std::span<const double> interfaces)
{
    const Solid uncut = whole(shape, method, {placement.map, {}});
    const auto [bottom, top] = std::pair(uncut.bounds.low.z, uncut.bounds.high.z);
    std::vector<Part> parts;
    for (int medium = 0; medium <= std::ssize(interfaces); ++medium) {
        double high = medium == 0 ? top : interfaces[medium - 1] - placement.shift.z;
        double low =
            medium == std::ssize(interfaces) ? bottom : interfaces[medium] - placement.shift.z;
        if (std::min(high, top) - std::max(low, bottom) < thinnestPart) {
            continue;
        }
        if (top - high < thinnestPart && low - bottom < thinnestPart) {
            return {{medium, uncut.shifted(placement.shift)}};
        }
        if (method == Method::Centroid) {
            if (!meshFile(shape.file)->elements.empty()) {
                throw InputError("position", "a HipGISAXS table has no vertices, so it cannot be "
                                             "cut. Move it clear of the interfaces.");
            }
            log("A mesh crosses an interface, so its parts are summed exactly: the faces of a cut "
                "are too large for centroids.");
        }
        high = high < top ? high : Bounds::endless;
        low = low > bottom ? low : -Bounds::endless;
        const Solid piece = slice(shape, uncut, placement.map, low, high);
        if (piece.body && piece.bounds.extent().z >= thinnestPart) {
            parts.push_back({medium, piece.shifted(placement.shift)});
        }
    }
    return parts;
}

} // namespace trigon::scattering
