#pragma once

#include "views/detail/bin_space.hpp"

#include <vtkGPUVolumeRayCastMapper.h>
#include <vtkNew.h>
#include <vtkVolume.h>

namespace trigon::views {

/// The bins of a histogram as translucent blocks.
class BinVolume {
public:
    explicit BinVolume(vtkRenderer& renderer);

    void show(const BinSpace& space, double level);
    void hide();
    void setDraft(bool draft);

private:
    vtkNew<vtkGPUVolumeRayCastMapper> mapper_;
    vtkNew<vtkVolume> volume_;
    int mostBins_ = 1;
};

} // namespace trigon::views
