#include "app/scatter/sample_view.hpp"

#include "app/strings.hpp"
#include "scattering/geometry.hpp"
#include "views/remember.hpp"

namespace trigon::app::scatter {
namespace {

using namespace scattering;

/// Copies stop here, so that a software renderer keeps up with a slider.
constexpr std::size_t triangleBudget = 60000;
constexpr int widestPatch = 3;
constexpr std::size_t tallestColumn = 6;
constexpr std::size_t mostLayers = 60;

views::SceneAxes axesOver(const views::Box& box)
{
    return {box, {"x (nm)", "y (nm)", "z (nm)"}};
}

Mesh surfaceOf(const Shape& shape, const Placement& placement, const Meshes& meshes)
{
    if (shape.type != ShapeType::Mesh) {
        return placed(tessellate(shape, 28), placement);
    }
    const auto loaded = meshes.find(shape.file);
    const Placement units{Matrix::scaling(shape.scale, shape.scale, shape.scale), {}};
    return loaded == meshes.end() ? Mesh{} : placed(loaded->second, placement * units);
}

void append(views::Surface& surface, const Mesh& mesh, Vec3d shift, Bounds& bounds)
{
    constexpr std::size_t mostOfAPolyhedron = 100;
    surface.smooth = surface.smooth || mesh.triangles.size() > mostOfAPolyhedron;
    const auto first = static_cast<int>(surface.vertices.size());
    for (const Vec3d& vertex : mesh.vertices) {
        const Vec3d at = vertex + shift;
        bounds.include(at);
        surface.vertices.push_back(
            {static_cast<float>(at.x), static_cast<float>(at.y), static_cast<float>(at.z)});
    }
    for (const auto& [a, b, c] : mesh.triangles) {
        surface.triangles.push_back({first + a, first + b, first + c});
    }
}

/// A few sites of the structure around the origin; without one, a row of the layout's particles.
std::vector<Vec3d> sitesOf(const Layout& layout, double particleSize)
{
    std::array<Vec3d, 2> steps{Vec3d{0, 1.3 * particleSize, 0}, {}};
    std::array<int, 2> counts{static_cast<int>(layout.particles.size()), 1};
    if (const auto& structure = layout.structure) {
        const double d = structure->distance;
        steps = {Vec3d{d, 0, 0}, {d / 2, d * std::numbers::sqrt3 / 2, 0}};
        for (std::size_t i = 0; i < 2; ++i) {
            const bool given = i < structure->vectors.size();
            steps.at(i) = given ? toVector(structure->vectors[i]) : steps.at(i);
            const int count = structure->counts.size() > i ? structure->counts[i] : widestPatch;
            counts.at(i) = given || structure->vectors.empty() ? std::min(count, widestPatch) : 1;
        }
    }
    std::vector<Vec3d> sites;
    for (int i = 0; i < counts[0]; ++i) {
        for (int j = 0; j < counts[1]; ++j) {
            sites.push_back((i - (counts[0] - 1) / 2.0) * steps[0] +
                            (j - (counts[1] - 1) / 2.0) * steps[1]);
        }
    }
    return sites;
}

/// The particles by material; a shell around a core is kept apart, to be drawn translucent.
struct Population {
    std::map<std::pair<std::string, bool>, views::Surface> surfaces;
    Bounds bounds;

    /// Layouts stand side by side.
    void add(const Layout& layout, const Matrix& turn, const Meshes& meshes)
    {
        std::vector<std::array<Mesh, 2>> solids;
        double size = 0;
        for (const Particle& particle : layout.particles) {
            const Placement placement = Placement{turn, {}} * particle.placement();
            const auto& core = particle.core;
            solids.push_back(
                {surfaceOf(particle.shape, placement, meshes),
                 core ? surfaceOf(core->shape, placement * Placement{{}, toVector(core->position)},
                                  meshes)
                      : Mesh{}});
            size = std::max(size, solids.back()[0].bounds().extent().y);
        }
        const std::vector<Vec3d> sites = sitesOf(layout, size);
        std::vector<Vec3d> column = layout.column();
        column.resize(std::min(column.size(), tallestColumn));
        const double beside = bounds.high.y + size + length(sites.front());
        const Vec3d offset{0, std::isfinite(beside) ? beside : 0, 0};
        std::size_t triangles = 0;
        for (std::size_t site = 0; site < sites.size() && triangles < triangleBudget; ++site) {
            const Particle& particle = layout.particles[site % solids.size()];
            const auto& [shell, core] = solids[site % solids.size()];
            for (const Vec3d& shift : column) {
                const Vec3d at = offset + turn * (sites[site] + shift);
                append(surfaces[{particle.material, particle.core.has_value()}], shell, at, bounds);
                if (particle.core) {
                    append(surfaces[{particle.core->material, false}], core, at, bounds);
                }
                triangles += shell.triangles.size();
            }
        }
    }
};

/// Around the particles and down to just below the substrate's face, unless that is far away.
views::Box boxAround(Bounds bounds, double substrateTop)
{
    if (!std::isfinite(bounds.diagonal())) {
        bounds = {{-10, -10, 0}, {10, 10, 0}};
    }
    const double half =
        0.68 * std::max({bounds.extent().x, bounds.extent().y, bounds.extent().z / 2});
    const Vec3d centre = bounds.centre();
    const double floor = std::min(bounds.low.z, std::max(substrateTop, bounds.low.z - 4 * half));
    return {{centre.x - half, centre.y - half, std::min(floor, 0.0) - 0.2 * half},
            {centre.x + half, centre.y + half, std::max(bounds.high.z + 0.1 * half, 0.4 * half)}};
}

} // namespace

SampleView::SampleView()
{
    setObjectName("Sample");
    views::forgetColours(*this);
    setPlaceholder("Drop an STL, OBJ or PLY file to scatter from it.");
    setHome({-112, 24});
    setViewpoint({-112, 24});
}

QColor SampleView::colourOf(const GisaxsJob& job, const std::string& material) const
{
    if (material == "vacuum" || material == job.substrate.material) {
        return views::blend(theme().surface, theme().mutedText, material == "vacuum" ? 0.15 : 0.6);
    }
    const auto index = std::distance(job.materials.begin(), job.materials.find(material));
    return theme().seriesColour(1 + static_cast<int>(index));
}

void SampleView::showSample(const GisaxsJob& job, const Beam& beam, const Meshes& meshes)
{
    Parts parts;
    Population population;
    for (const Layout& layout : job.layouts) {
        population.add(layout, Matrix::rotation(0, 0, beam.sampleRotation), meshes);
    }
    for (auto& [kind, surface] : population.surfaces) {
        surface.colour = views::withOpacity(colourOf(job, kind.first), kind.second ? 0.45 : 1);

        if (!surface.triangles.empty()) {
            parts.emplace((kind.second ? "shell " : "particle ") + kind.first, std::move(surface));
        }
    }
    const views::Box box = boxAround(population.bounds, job.interfaces().back());
    addLayers(parts, job, box);
    parts.emplace("beam", beamThrough(box, beam.alphaI));
    setAxes(axesOver(box));
    setParts(std::move(parts));
}

void SampleView::addLayers(Parts& parts, const GisaxsJob& job, const views::Box& box) const
{
    std::vector<double> faces = job.interfaces();
    faces.push_back(box.min.z);
    const std::vector<std::string> media = job.media();
    views::Labels labels;
    for (std::size_t i = 0; i + 1 < faces.size() && faces[i] > box.min.z && i < mostLayers; ++i) {
        const double bottom = std::max(faces[i + 1], box.min.z);
        views::Surface slab;
        slab.addBox({{box.min.x, box.min.y, bottom}, {box.max.x, box.max.y, faces[i]}});
        slab.colour =
            views::withOpacity(colourOf(job, media[i + 1]), i == job.layers.size() ? 0.5 : 0.16);
        parts.emplace("medium " + std::to_string(i), std::move(slab));
        if (faces[i] - bottom > 0.03 * box.diagonal()) {
            labels.texts.emplace_back(Vec3d{box.centre().x, box.min.y, (faces[i] + bottom) / 2},
                                      qString(media[i + 1]));
        }
    }
    parts.emplace("names", std::move(labels));
}

views::Lines SampleView::beamThrough(const views::Box& box, double alphaI) const
{
    const double reach = (box.max.x - box.min.x) / 2;
    const double rise = reach * std::min(0.4, std::tan(std::min(30 * alphaI, 45.0) * degree));
    const Vec3d spot{box.centre().x, box.centre().y, 0};
    const Vec3d exit = spot + Vec3d{reach, 0, rise};
    const Vec3d back = exit + 0.12 * (spot - exit);
    const Vec3d barb{0, 0.05 * reach, 0};
    return {{{spot + Vec3d{-reach, 0, rise}, spot, exit}, {back + barb, exit, back - barb}},
            theme().error,
            2.5};
}

void SampleView::showSolid(const Shape& shape, const Placement& placement, const Meshes& meshes)
{

    views::Surface surface{{}, {}, theme().seriesColour(1)};
    Bounds bounds;
    append(surface, surfaceOf(shape, placement, meshes), {}, bounds);
    const bool empty = surface.triangles.empty();
    Parts parts;
    parts.emplace("solid", std::move(surface));
    setParts(std::move(parts));
    if (empty) {
        setAxes(std::nullopt);
        return;
    }
    const Vec3d margin = 0.05 * bounds.diagonal() * Vec3d{1, 1, 1};
    setAxes(axesOver({bounds.low - margin, bounds.high + margin}));
}

} // namespace trigon::app::scatter
