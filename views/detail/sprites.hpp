#pragma once

#include "core/vec3.hpp"

#include <QRgb>
#include <vtkActor.h>
#include <vtkNew.h>
#include <vtkPointGaussianMapper.h>

#include <vector>

namespace trigon::views {

/// Plain points with a Gaussian profile, which a software renderer draws four times faster than
/// the mapper's own splats. The far ones are fainter, which gives the cloud depth.
class Sprites {
public:
    explicit Sprites(vtkRenderer& renderer);

    /// Takes the first `count` points.
    void fill(const std::vector<Vec3f>& positions, const std::vector<QRgb>& colours,
              std::size_t count);
    /// Marks them as outdated, and touches nothing of VTK's.
    void clear() { count_ = 0; }
    [[nodiscard]] std::size_t count() const { return count_; }

    /// `pixels` is the area that the cloud covers. Size and opacity keep its glow about the same
    /// for any number of points and any zoom.
    void show(double pixels, double brightness, bool emissive, double pixelRatio);
    void hide();

private:
    vtkNew<vtkPointGaussianMapper> mapper_;
    vtkNew<vtkActor> actor_;
    std::size_t count_ = 0;
};

} // namespace trigon::views
