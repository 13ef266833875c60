#include "views/detail/actors.hpp"

#include <vtkActor.h>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkNew.h>
#include <vtkPoints.h>
#include <vtkPolyData.h>
#include <vtkPolyDataMapper.h>
#include <vtkPolyDataNormals.h>
#include <vtkProperty.h>
#include <vtkUnsignedCharArray.h>

namespace trigon::views {
namespace {

void show(vtkActor& actor, vtkPolyData* data, const QColor& colour, bool lit)
{
    if (actor.GetMapper() == nullptr) {
        actor.SetMapper(vtkNew<vtkPolyDataMapper>());
    }
    if (actor.GetMapper()->GetInput() != data) {
        actor.GetMapper()->SetInputDataObject(data);
    }
    vtkProperty& look = *actor.GetProperty();
    look.SetColor(colour.redF(), colour.greenF(), colour.blueF());
    look.SetSpecularColor(1, 1, 1);
    look.SetOpacity(colour.isValid() ? colour.alphaF() : 1);
    look.SetLighting(lit);
    look.SetAmbient(lit ? 0.42 : 0);
    look.SetDiffuse(lit ? 0.8 : 1);
    look.SetSpecular(lit ? 0.12 : 0);
    look.SetSpecularPower(24);
}

} // namespace

vtkSmartPointer<vtkPolyData> polyDataOf(const Surface& surface)
{
    vtkNew<vtkPoints> points;
    points->SetNumberOfPoints(std::ssize(surface.vertices));
    for (vtkIdType index = 0; const Vec3f& vertex : surface.vertices) {
        points->SetPoint(index++, vertex.x, vertex.y, vertex.z);
    }
    vtkNew<vtkCellArray> cells;
    cells->AllocateExact(std::ssize(surface.triangles), 3 * std::ssize(surface.triangles));
    for (const auto& [a, b, c] : surface.triangles) {
        cells->InsertNextCell({a, b, c});
    }
    vtkSmartPointer<vtkPolyData> data = vtkSmartPointer<vtkPolyData>::New();
    data->SetPoints(points);
    data->SetPolys(cells);

    if (!surface.faceColours.empty()) {
        vtkNew<vtkUnsignedCharArray> colours;
        colours->SetNumberOfComponents(3);
        for (const QRgb colour : surface.faceColours) {
            colours->InsertNextTuple3(qRed(colour), qGreen(colour), qBlue(colour));
        }
        data->GetCellData()->SetScalars(colours);
    } else if (surface.smooth && !surface.triangles.empty()) {
        vtkNew<vtkPolyDataNormals> normals;
        normals->SetInputData(data);
        normals->SetFeatureAngle(55);
        normals->Update();
        data = normals->GetOutput();
    }
    return data;
}

void fillActor(vtkActor& actor, const Surface& surface, vtkPolyData* data)
{
    show(actor, data, surface.colour, surface.faceColours.empty());
}

vtkSmartPointer<vtkPolyData> polyDataOf(const Lines& lines)
{
    vtkNew<vtkPoints> points;
    vtkNew<vtkCellArray> cells;
    for (const std::vector<Vec3d>& path : lines.paths) {
        cells->InsertNextCell(static_cast<int>(path.size()));
        for (const Vec3d& point : path) {
            cells->InsertCellPoint(points->InsertNextPoint(point.x, point.y, point.z));
        }
    }
    vtkNew<vtkPolyData> data;
    data->SetPoints(points);
    data->SetLines(cells);
    return data.Get();
}

void fillActor(vtkActor& actor, const Lines& lines, vtkPolyData* data, double pixelRatio)
{
    show(actor, data, lines.colour, false);
    actor.GetProperty()->SetLineWidth(static_cast<float>(lines.width * pixelRatio));
}

} // namespace trigon::views
