#include "io/mesh_file.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "io/file_content.hpp"
#include "io/hdf5_array.hpp"
#include "io/mesh_repair.hpp"

#include <assimp/Importer.hpp>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <fmt/format.h>

#include <charconv>
#include <cstring>
#include <ranges>

namespace trigon::io {
namespace {

std::string formatOf(const std::filesystem::path& file)
{
    return lowercase((file.extension() == ".gz" ? file.stem() : file).extension().string());
}

/// Assimp takes neither upper-case text nor a binary file with trailing bytes.
void tidyStl(std::string& content)
{
    constexpr std::size_t headerBytes = 84;
    constexpr std::size_t triangleBytes = 50;
    if (content.size() >= headerBytes) {
        std::uint32_t triangles = 0;
        std::memcpy(&triangles, &content[headerBytes - sizeof triangles], sizeof triangles);
        const std::size_t needed = headerBytes + triangles * triangleBytes;
        if (needed <= content.size()) {
            content.resize(needed);
            return;
        }
        if (content.find('\0') < headerBytes) {
            throw InputError(fmt::format("it is cut short: its header promises {} triangles.",
                                         formatCount(triangles)));
        }
    }
    content = lowercase(content);
}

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

Mesh readTriangles(std::string content, const std::string& format)
{
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (content.starts_with(byteOrderMark)) {
        content.erase(0, byteOrderMark.size());
    }
    if (content.empty()) {
        throw InputError("it is empty.");
    }
    if (format == ".stl") {
        tidyStl(content);
    } else if (format == ".ply") {
        checkPlyCounts(content);
    }
    Assimp::Importer importer;
    const aiScene* scene = importer.ReadFileFromMemory(
        content.data(), content.size(), aiProcess_ValidateDataStructure, format.substr(1).c_str());
    if (scene == nullptr) {
        throw InputError(fmt::format("it is damaged, or no {} file ({}).", format,
                                     trimmed(importer.GetErrorString())));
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
    const std::string format = formatOf(file);
    return format == ".stl" || format == ".obj" || format == ".ply" || format == ".hd5";
}

MeshFile readMesh(const std::filesystem::path& file)
{
    requireReadable(file);
    const std::string format = formatOf(file);
    try {
        if (format == ".hd5" || format == ".hdf5" || format == ".h5") {
            return readTable(file);
        }
        if (!isMeshFile(file)) {
            throw InputError("a mesh's name must end in .stl, .obj, .ply, .hd5, .hdf5 or .h5.");
        }
        MeshFile result;
        result.mesh = readTriangles(readContent(file), format);
        result.repairs = repairMesh(result.mesh);
        return result;
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", file.string(), error.reason()));
    }
}

} // namespace trigon::io
