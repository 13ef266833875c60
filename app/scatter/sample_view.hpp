#pragma once

#include "core/mesh.hpp"
#include "scattering/gisaxs_job.hpp"
#include "views/scene.hpp"

#include <filesystem>
#include <map>

namespace trigon::app::scatter {

using Meshes = std::map<std::filesystem::path, Mesh>;

/// A patch of the sample in 3D: its particles, its layers and the beam.
class SampleView : public views::Scene {
public:
    SampleView();

    /// A mesh that is not in `meshes` is left out.
    void showSample(const scattering::GisaxsJob& job, const scattering::Beam& beam,
                    const Meshes& meshes);
    void showSolid(const scattering::Shape& shape, const scattering::Placement& placement,
                   const Meshes& meshes);

private:
    using Parts = std::map<std::string, views::ScenePart>;

    void addLayers(Parts& parts, const scattering::GisaxsJob& job, const views::Box& box) const;
    [[nodiscard]] views::Lines beamThrough(const views::Box& box, double alphaI) const;
    [[nodiscard]] QColor colourOf(const scattering::GisaxsJob& job,
                                  const std::string& material) const;
};

} // namespace trigon::app::scatter
