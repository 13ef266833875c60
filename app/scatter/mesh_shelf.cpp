#include "app/scatter/mesh_shelf.hpp"

#include "app/strings.hpp"
#include "core/text.hpp"
#include "core/toml.hpp"
#include "views/number_text.hpp"

namespace trigon::app::scatter {
namespace {

using scattering::Shape;

std::filesystem::file_time_type timeOf(const std::filesystem::path& file)
{
    std::error_code missing;
    return last_write_time(file, missing);
}

Mesh meshOf(const Frame& frame)
{
    const auto numbers = frame.at("vertices").values<double>();
    const auto corners = frame.at("triangles").values<std::int32_t>();
    Mesh mesh;
    for (std::size_t i = 0; i < numbers.size(); i += 3) {
        mesh.vertices.push_back({numbers[i], numbers[i + 1], numbers[i + 2]});
    }
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        mesh.triangles.push_back({corners[i], corners[i + 1], corners[i + 2]});
    }
    return mesh;
}

} // namespace

void MeshShelf::stock(const std::vector<Shape>& shapes)
{
    for (const Shape& shape : shapes) {
        const auto entry = entries_.find(shape.file);
        if (shape.type == scattering::ShapeType::Mesh &&
            (entry == entries_.end() || entry->second.time != timeOf(shape.file))) {
            fetch(
                shape.file, [](const Bounds&) {}, [](const QString&) {}); // the preview reports it
        }
    }
}

void MeshShelf::fetch(const std::filesystem::path& file,
                      const std::function<void(const Bounds&)>& done,
                      const std::function<void(const QString&)>& failed)
{
    entries_[file] = {timeOf(file)};
    meshes_.erase(file);
    // The question needs a valid job, and the user's may not be one.
    const JobKind& kind = scattering::gisaxsKind();
    Request* request = engine_.ask(kind.accept(parseToml(kind.starter), file.parent_path()), "mesh",
                                   Value::Table{{"file", file.filename().string()}}, this);
    connect(request, &Request::done, this, [this, file, done](const Frame& frame) {
        entries_[file].facts = frame.attributes;
        meshes_[file] = meshOf(frame);
        done(meshes_[file].bounds());
        emit changed();
    });
    connect(request, &Request::failed, this,
            [failed](const Failure& failure) { failed(failure.message); });
    connect(request, &Request::cancelled, this, [this, file] { entries_.erase(file); });
    emit asked(request);
}

QString MeshShelf::describe(const std::vector<Shape>& shapes) const
{
    QStringList lines;
    for (const Shape& shape : shapes) {
        const auto mesh = meshes_.find(shape.file);
        if (shape.type != scattering::ShapeType::Mesh || mesh == meshes_.end()) {
            continue;
        }
        const Value& facts = entries_.at(shape.file).facts;
        const Vec3d size = shape.scale * mesh->second.bounds().extent();
        const std::string repairs = facts["repairs"].textOr("");
        lines << QString("%1: %2 triangles, %3 × %4 × %5 nm; %6.")
                     .arg(qString(shape.file.filename().string()),
                          qString(formatCount(facts["triangle_count"].integer())),
                          views::numberText(size.x, 3), views::numberText(size.y, 3),
                          views::numberText(size.z, 3),
                          repairs.empty() ? "closed, no repairs" : qString(repairs));
    }
    lines.removeDuplicates();
    return lines.join('\n');
}

} // namespace trigon::app::scatter
