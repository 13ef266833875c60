#include "scattering/advice.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace trigon::scattering {
namespace {

/// The width in q of the first peak of a chain; a count of 0 means no end.
double peakWidth(const Structure& structure, double spacing, int count)
{
    const double disorder =
        structure.type == StructureType::Lattice ? 0 : 2 * pi * structure.sigma / spacing;
    const double damping = structure.dampingLength ? 2 * spacing / *structure.dampingLength : 0;
    return std::max(count > 0 ? 2 * pi / count : 0, disorder * disorder + damping) / spacing;
}

/// The narrowest feature along qy: a peak of the structure, or a fringe of a particle.
double narrowestFeature(const Population& population)
{
    double width = Bounds::endless;
    if (const auto& structure = population.structure) {
        if (structure->type == StructureType::RadialParacrystal) {
            width = peakWidth(*structure, structure->distance, structure->count.value_or(0));
        }
        for (std::size_t i = 0; i < std::min<std::size_t>(structure->vectors.size(), 2); ++i) {
            const Vec3d step = toVector(structure->vectors[i]);
            const double across = structure->orientations > 2 ? 1 : std::abs(step.y) / length(step);
            const int count = structure->counts.empty() ? 0 : structure->counts[i];
            width = std::min(width, peakWidth(*structure, length(step), count) / across);
        }
    }
    for (const Variant& variant : population.variants) {
        for (const Piece& piece : variant.pieces) {
            width = std::min(width, 2 * pi / piece.solid.bounds.extent().y);
        }
    }
    return width;
}

void adviseOnAliasing(const Population& population, std::size_t index, double pixelWidth,
                      int oversample, Workshop& workshop)
{
    const double width = narrowestFeature(population);
    if (width < pixelWidth / oversample) {
        workshop.warn(
            fmt::format("aliasing {}", index),
            fmt::format("layout.{} has peaks {:.2g}/nm wide, and a pixel spans {:.2g}/nm: "
                        "they alias. Set detector.oversample to {:.0f} or more.",
                        index, width, pixelWidth, std::min(256.0, std::ceil(pixelWidth / width))));
    }
}

void adviseOnDensity(const Population& population, std::size_t index, Workshop& workshop)
{
    constexpr double noticeableFilling = 0.1;
    double filling = 0;
    for (const Variant& variant : population.variants) {
        Bounds bounds;
        double volume = 0;
        for (const Piece& piece : variant.pieces) {
            bounds.include(piece.solid.bounds.low);
            bounds.include(piece.solid.bounds.high);
            volume += piece.solid.volume();
        }
        filling +=
            volume > 0 ? population.density * variant.weight * volume / bounds.extent().z : 0;
    }
    if (filling > noticeableFilling) {
        workshop.warn(fmt::format("density {}", index),
                      fmt::format("layout.{} fills {:.0f}% of its height range, which would shift "
                                  "the Yoneda line; here particles do not change the waves. Embed "
                                  "them in a layer of the mean material to allow for it.",
                                  index, 100 * filling));
    }
}

} // namespace

void adviseOnCoarseness(const Solid& solid, double largestQ, Workshop& workshop)
{
    const double edge = solid.body->coarseness() * std::cbrt(solid.stretch());
    if (largestQ * edge > 1) {
        workshop.warn("coarseness",
                      fmt::format("The mesh is too coarse for \"centroid\": |q| × edge reaches "
                                  "{:.2g}, and errors pass 1% above 1. Use \"exact\" or refine it.",
                                  largestQ * edge));
    }
}

void advise(const GisaxsJob& job, const Illumination& illumination, Workshop& workshop)
{
    const Scene& scene = illumination.scene();
    const RayRange& range = illumination.range();
    const double pixelWidth =
        (range.highestQy - range.lowestQy) / illumination.detector().columns();
    for (std::size_t i = 0; i < scene.populations.size(); ++i) {
        adviseOnAliasing(scene.populations[i], i, pixelWidth, job.detector.oversample, workshop);
        adviseOnDensity(scene.populations[i], i, workshop);
    }
    Scene::forEachPiece(scene, [&](const Piece& piece) {
        adviseOnCoarseness(piece.solid, range.largestQ, workshop);
    });
    for (std::size_t j = 1; j + 1 < scene.media.size(); ++j) {
        const double roughness = std::max(scene.media[j].roughness, scene.media[j + 1].roughness);
        if (3 * roughness > scene.media[j].thickness) {
            workshop.warn("roughness",
                          fmt::format("layer.{} is {} nm thick, and one of its faces has a "
                                      "roughness of {} nm. The Névot-Croce factors hold only for "
                                      "faces that stay well apart.",
                                      j - 1, scene.media[j].thickness, roughness));
        }
    }
}

} // namespace trigon::scattering
