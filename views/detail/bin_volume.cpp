#include "views/detail/bin_volume.hpp"

#include "views/graphics.hpp"

#include <vtkCellData.h>
#include <vtkColorTransferFunction.h>
#include <vtkImageData.h>
#include <vtkPiecewiseFunction.h>
#include <vtkRenderer.h>
#include <vtkUnsignedCharArray.h>
#include <vtkVolumeProperty.h>

#include <cmath>

namespace trigon::views {
namespace {

/// VTK paints NaN as the lowest value, so bins are stored as codes: 0 is transparent, and the
/// colour bar begins clear of it.
constexpr int firstCode = 8;
constexpr int lastCode = 255;
/// The thickness for which opacities are stated.
constexpr double layer = 0.01;

vtkSmartPointer<vtkImageData> codesOf(const BinSpace& space)
{
    const BinIndex shape = space.histogram.shape();
    vtkNew<vtkUnsignedCharArray> codes;
    for (int z = 0; z < shape[2]; ++z) {
        for (int y = 0; y < shape[1]; ++y) {
            for (int x = 0; x < shape[0]; ++x) {
                const std::optional<double> share = space.shareOf({x, y, z});
                codes->InsertNextValue(
                    static_cast<unsigned char>(share ? std::lerp(firstCode, lastCode, *share) : 0));
            }
        }
    }
    vtkNew<vtkImageData> image;
    image->SetDimensions(shape[0] + 1, shape[1] + 1, shape[2] + 1);
    image->SetSpacing(1.0 / shape[0], 1.0 / shape[1], 1.0 / shape[2]);
    image->GetCellData()->SetScalars(codes);
    return image.Get();
}

} // namespace

BinVolume::BinVolume(vtkRenderer& renderer)
{
    mapper_->SetScalarModeToUseCellData();
    mapper_->AutoAdjustSampleDistancesOff();
    mapper_->UseJitteringOn();
    volume_->SetMapper(mapper_);
    volume_->GetProperty()->SetInterpolationTypeToNearest();
    volume_->GetProperty()->SetScalarOpacityUnitDistance(layer);
    hide();
    renderer.AddVolume(volume_);
}

void BinVolume::show(const BinSpace& space, double level)
{
    vtkColorTransferFunction& colours = *volume_->GetProperty()->GetRGBTransferFunction();
    vtkPiecewiseFunction& opacities = *volume_->GetProperty()->GetScalarOpacity();
    colours.RemoveAllPoints();
    opacities.RemoveAllPoints();
    opacities.AddPoint(firstCode / 2.0, 0);
    for (int stop = 0; stop <= 32; ++stop) {
        const double share = stop / 32.0;
        const double code = std::lerp(firstCode - 1, lastCode, share);
        const QColor colour(space.colours.colourOfShare(share));
        colours.AddRGBPoint(code, colour.redF(), colour.greenF(), colour.blueF());
        opacities.AddPoint(code, -std::expm1(-space.extinction(share, level) * layer));
    }
    mostBins_ = std::ranges::max(space.histogram.shape());
    mapper_->SetInputData(codesOf(space));
    volume_->VisibilityOn();
}

void BinVolume::hide()
{
    volume_->VisibilityOff();
}

void BinVolume::setDraft(bool draft)
{
    const int finest = draft ? 24 : 80;
    const int samples =
        drawsInSoftware() ? std::max(finest, draft ? 0 : mostBins_) : std::max(400, 2 * mostBins_);
    mapper_->SetSampleDistance(1.0F / static_cast<float>(samples));
}

} // namespace trigon::views
