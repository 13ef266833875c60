#include "io/mesh_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/file_content.hpp"
#include "io/hdf5_array.hpp"
#include "io/mesh_repair.hpp"
#include "io/mesh_text.hpp"

#include <assimp/Importer.hpp>
#include <assimp/ProgressHandler.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <charconv>
#include <ranges>

namespace trigon::io {
namespace {

using Progress = std::function<void(double)>;

/// Assimp allocates whatever a header claims, and pads a short text file with zeros.
void checkPlyCounts(std::string_view content)
{
    const std::string_view header = content.substr(0, content.find("end_header"));
    double elements = 0;
    for (const auto part : std::views::split(header, '\n')) {
        const std::string_view line = trimmed({part.begin(), part.end()});
        if (line.starts_with("element")) {
            double count = 0;
            std::from_chars(&line[line.find_last_of(" \t") + 1], line.data() + line.size(), count);
            elements += count;
        }
    }
    const std::string_view body = content.substr(header.size());
    const bool text = header.find("format ascii") != std::string_view::npos;
    const std::size_t room =
        text ? std::max(std::ranges::count(body, '\n'), std::ranges::count(body, '\r'))
             : body.size();
    if (elements > static_cast<double>(room)) {
        throw InputError(
            fmt::format("it is cut short: its header promises {:.0f} elements.", elements));
    }
}

/// Polygons become fans.
void append(const aiMesh& part, Mesh& soup)
{
    const auto first = static_cast<unsigned>(soup.vertices.size());
    for (const aiVector3D& vertex : std::span(part.mVertices, part.mNumVertices)) {
        if (!std::isfinite(vertex.x + vertex.y + vertex.z)) {
            throw InputError("a vertex has a coordinate that is no finite number.");
        }
        soup.vertices.push_back({vertex.x, vertex.y, vertex.z});
    }
    for (const aiFace& face : std::span(part.mFaces, part.mNumFaces)) {
        const auto corner = [&](unsigned i) { return static_cast<int>(first + face.mIndices[i]); };
        for (unsigned i = 2; i < face.mNumIndices; ++i) {
            soup.triangles.push_back({corner(0), corner(i - 1), corner(i)});
        }
    }
}

class ProgressRelay : public Assimp::ProgressHandler {
public:
    explicit ProgressRelay(Progress progress) : progress_(std::move(progress)) {}

    /// If it throws, Assimp gives up.
    bool Update(float share) override
    {
        progress_(std::clamp(share, 0.0F, 1.0F));
        return true;
    }

private:
    Progress progress_;
};

Mesh readTriangles(std::string content, const std::string& format, const Progress& progress)
{
    content = tidyMesh(std::move(content), format);
    if (content.empty()) {
        throw InputError("it is empty.");
    }
    if (format == ".ply") {
        checkPlyCounts(content);
    }
    Assimp::Importer importer;
    importer.SetProgressHandler(std::make_unique<ProgressRelay>(progress).release());
    const aiScene* scene = importer.ReadFileFromMemory(
        content.data(), content.size(), aiProcess_ValidateDataStructure, format.substr(1).c_str());
    progress(1);
    if (scene == nullptr) {
        const std::string_view detail = trimmed(importer.GetErrorString());
        // These two say only that Assimp did not recognise it, in words of its own.
        const bool foreign = detail.find("___magic___") != std::string_view::npos ||
                             detail.find("mNumMeshes") != std::string_view::npos;
        throw InputError(fmt::format("it is damaged, or no {} file ({}).", format,
                                     foreign ? "it holds no triangles" : detail.substr(0, 120)));
    }
    Mesh soup;
    for (const aiMesh* part : std::span(scene->mMeshes, scene->mNumMeshes)) {
        append(*part, soup);
    }
    return soup;
}

MeshFile readTable(const std::filesystem::path& file)
{
    const Array table = readHdf5Array(file, "shape_def");
    if (table.shape().size() != 2 || table.shape()[1] != 7) {
        throw InputError("shape_def must have 7 columns: area, normal and centroid.");
    }
    MeshFile result;
    Vec3d opening;
    double area = 0;
    double volume = 0;
    const std::span<const double> numbers = table.values<double>();
    for (std::size_t at = 0; at < numbers.size(); at += 7) {
        const auto row = numbers.subspan(at, 7);
        const SurfaceElement element{row[0] * Vec3d{row[1], row[2], row[3]},
                                     {row[4], row[5], row[6]}};
        result.elements.push_back(element);
        opening = opening + element.area;
        area += row[0];
        volume += dot(element.area, element.centroid) / 3;
    }
    if (const double share = std::sqrt(dot(opening, opening)) / area; share > 1e-4) {
        throw InputError(fmt::format(
            "mesh is not closed: its area vectors add up to {:.2g} of its area, not to 0.", share));
    }
    if (!std::isfinite(volume) || volume == 0) {
        throw InputError("shape_def holds numbers that are not finite, or encloses no volume.");
    }
    if (volume < 0) {
        for (SurfaceElement& element : result.elements) {
            element.area = -1.0 * element.area;
        }
        result.repairs.emplace_back("turned all normals outwards");
    }
    return result;
}

} // namespace

std::size_t MeshFile::bytes() const
{
    return std::span(mesh.vertices).size_bytes() + std::span(mesh.triangles).size_bytes() +
           std::span(elements).size_bytes();
}

bool isMeshFile(const std::filesystem::path& file)
{
    const std::string format = endingOf(file);
    return format == ".stl" || format == ".obj" || format == ".ply" || format == ".hd5";
}

MeshFile readMesh(const std::filesystem::path& file, Sink* sink)
{
    const auto progressBetween = [sink](double from, double to) {
        return [=](double share) {
            if (sink != nullptr) {
                sink->throwIfCancelled();
                sink->progress(std::lerp(from, to, share));
            }
        };
    };
    requireReadable(file);
    const std::string format = endingOf(file);
    try {
        if (format == ".hd5" || format == ".hdf5" || format == ".h5") {
            return readTable(file);
        }
        if (!isMeshFile(file)) {
            throw InputError("a mesh's name must end in .stl, .obj, .ply, .hd5, .hdf5 or .h5.");
        }
        MeshFile result;
        result.mesh = readTriangles(readContent(file), format, progressBetween(0.05, 0.5));
        result.repairs = repairMesh(result.mesh, progressBetween(0.5, 1));
        return result;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.reason()));
    }
}

} // namespace trigon::io
