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
    void put(const std::string& name, views::ScenePart part);
    void removeUnused(const std::vector<std::string>& before);
    void addLayers(const scattering::GisaxsJob& job, const views::Box& box);
    void addBeam(double alphaI, const views::Box& box);
    [[nodiscard]] QColor colourOf(const scattering::GisaxsJob& job,
                                  const std::string& material) const;

    std::vector<std::string> parts_;
};

} // namespace trigon::app::scatter
