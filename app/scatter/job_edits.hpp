#pragma once

#include "app/jobs/job_document.hpp"
#include "app/scatter/shot.hpp"
#include "core/mesh.hpp"

/// What the workspace does to the job on the user's behalf. Each is one step of undo.
namespace trigon::app::scatter {

/// Makes the file the first particle's shape, standing on the surface. `bounds` are in the file's
/// units; if these cannot be nanometres, a power of ten brings the mesh to some tens of them.
void useMesh(JobDocument& document, const std::filesystem::path& file, const Bounds& bounds);

void usePoni(JobDocument& document, const std::filesystem::path& file);

/// Gives a flat detector this shape, and the model that has it if there is one.
void fitSensor(JobDocument& document, std::array<int, 2> shape);

/// The specular spot lies twice the angle of incidence from the direct beam.
void useSpots(JobDocument& document, const Shot& shot, scattering::PixelPoint direct,
              scattering::PixelPoint specular);

/// Values for the keys that come into use when the user switches a type or adds an item.
Value suggestedValues();

} // namespace trigon::app::scatter
