#include "views/detail/sprites.hpp"

#include <vtkPointData.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkProperty.h>
#include <vtkRenderer.h>
#include <vtkShaderProperty.h>
#include <vtkUnsignedCharArray.h>

namespace trigon::views {

Sprites::Sprites(vtkRenderer& renderer)
{
    mapper_->SetScaleFactor(0);
    mapper_->SetColorModeToDirectScalars();
    actor_->SetMapper(mapper_);
    actor_->GetProperty()->LightingOff();
    actor_->GetShaderProperty()->AddFragmentShaderReplacement(
        "//VTK::Coincident::Impl", true,
        "vec2 spot = 2.0 * gl_PointCoord - 1.0;\n"
        "float fade = mix(1.0, 0.18, smoothstep(0.3, 0.9, gl_FragCoord.z));\n"
        "gl_FragData[0].a *= exp(-3.5 * dot(spot, spot)) * fade;\n"
        "//VTK::Coincident::Impl\n",
        false);
    renderer.AddActor(actor_);
}

void Sprites::fill(const std::vector<Vec3f>& positions, const std::vector<QRgb>& colours,
                   std::size_t count)
{
    count_ = count;
    vtkNew<vtkPoints> points;
    vtkNew<vtkUnsignedCharArray> bytes;
    points->SetNumberOfPoints(static_cast<vtkIdType>(count));
    bytes->SetNumberOfComponents(4);
    bytes->SetNumberOfTuples(static_cast<vtkIdType>(count));
    for (vtkIdType index = 0; index < static_cast<vtkIdType>(count); ++index) {
        points->SetPoint(index, positions[index].x, positions[index].y, positions[index].z);
        bytes->SetTuple4(index, qRed(colours[index]), qGreen(colours[index]), qBlue(colours[index]),
                         qAlpha(colours[index]));
    }
    vtkNew<vtkPolyData> data;
    data->SetPoints(points);
    data->GetPointData()->SetScalars(bytes);
    mapper_->SetInputData(data);
}

void Sprites::show(double pixels, double brightness, bool emissive, double pixelRatio)
{
    const double room = pixels / static_cast<double>(count_);
    const double size = std::clamp(2.0 * std::sqrt(room), 2.4, 7.0);
    const double opacity = std::clamp(2.6 * room / (size * size), 0.03, 0.9);
    actor_->VisibilityOn();
    actor_->GetProperty()->SetPointSize(static_cast<float>(size * pixelRatio));
    actor_->GetProperty()->SetOpacity(std::min(0.99, (emissive ? 1 : 1.5) * brightness * opacity));
    mapper_->SetEmissive(static_cast<vtkTypeBool>(emissive));
}

void Sprites::hide()
{
    actor_->VisibilityOff();
}

} // namespace trigon::views
