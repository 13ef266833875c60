#include "app/export/vtk_file.hpp"

#include "core/error.hpp"
#include "views/number_text.hpp"

#include <QRegularExpression>
#include <vtkCellArray.h>
#include <vtkCellData.h>
#include <vtkDoubleArray.h>
#include <vtkIntArray.h>
#include <vtkPointData.h>
#include <vtkPolyData.h>
#include <vtkRectilinearGrid.h>
#include <vtkStringArray.h>
#include <vtkXMLPolyDataWriter.h>
#include <vtkXMLRectilinearGridWriter.h>

namespace trigon::app {
namespace {

using views::Model;

template <typename Numbers>
vtkSmartPointer<Numbers> arrayNamed(QString name)
{
    static const QRegularExpression markup(R"([<>&"\x00-\x1f])");
    auto array = vtkSmartPointer<Numbers>::New();
    array->SetName(name.isEmpty() ? "value" : name.replace(markup, "_").toUtf8().constData());
    return array;
}

std::string contentOf(vtkXMLWriter& writer, vtkDataObject* data)
{
    writer.SetInputData(data);
    writer.SetHeaderTypeToUInt64();
    writer.SetDataModeToBinary();
    writer.WriteToOutputStringOn();
    if (writer.Write() == 0) {
        throw Error("VTK could not encode the data.");
    }
    return writer.GetOutputString();
}

std::string gridFile(const Model& model)
{
    const views::Histogram& bins = model.bins;
    vtkNew<vtkRectilinearGrid> grid;
    std::array<vtkNew<vtkDoubleArray>, 3> edges;
    std::array<int, 3> counts{};
    for (int direction = 0; direction < 3; ++direction) {
        const views::HistogramAxis& axis = bins.axes.at(model.order.at(direction));
        const bool flat = axis.name.isEmpty() && axis.bins.size() == 1;
        for (const double edge : flat ? std::vector{0.0} : axis.bins.edges()) {
            edges.at(direction)->InsertNextValue(edge);
        }
        counts.at(direction) = static_cast<int>(edges.at(direction)->GetNumberOfValues());
        const auto title = arrayNamed<vtkStringArray>(QString("AxisTitleFor") + "XYZ"[direction]);
        title->InsertNextValue(views::axisTitle(axis.name, axis.unit).toStdString());
        grid->GetFieldData()->AddArray(title);
    }
    grid->SetDimensions(counts.data());
    grid->SetXCoordinates(edges[0]);
    grid->SetYCoordinates(edges[1]);
    grid->SetZCoordinates(edges[2]);

    const auto values = arrayNamed<vtkDoubleArray>(bins.name);
    const views::BinIndex shape = bins.shape();
    const auto [x, y, z] = model.order;
    views::BinIndex bin{};
    for (bin[z] = 0; bin[z] < shape[z]; ++bin[z]) {
        for (bin[y] = 0; bin[y] < shape[y]; ++bin[y]) {
            for (bin[x] = 0; bin[x] < shape[x]; ++bin[x]) {
                values->InsertNextValue(bins.isMasked(bin) ? std::nan("") : bins.at(bin));
            }
        }
    }
    grid->GetCellData()->SetScalars(values);
    return contentOf(*vtkNew<vtkXMLRectilinearGridWriter>(), grid);
}

/// Gathers points and parts in one data set. A point array is NaN where a part has no such value.
class Geometry {
public:
    explicit Geometry(const Model& model)
        : order_(model.order), values_(arrayNamed<vtkDoubleArray>(model.valueName))
    {
        points_->SetDataTypeToDouble();
        if (model.positions.size() > 0) {
            names_->InsertNextValue("points");
        }
        for (std::size_t index = 0; index < model.positions.size() / 3; ++index) {
            const auto along = [&](int axis) { return model.positions.at(3 * index + axis); };
            addCell(vertices, {addPoint({along(0), along(1), along(2)})});
            if (model.values.size() > 0) {
                values_->InsertNextValue(model.values.at(index));
            }
        }
        for (const auto& [name, part] : model.parts) {
            names_->InsertNextValue(name);
            std::visit([this](const auto& each) { add(each); }, *part);
        }
    }

    std::string file()
    {
        vtkNew<vtkPolyData> data;
        data->SetPoints(points_);
        data->SetVerts(cells_[vertices]);
        data->SetLines(cells_[lines]);
        data->SetPolys(cells_[polygons]);
        for (vtkDoubleArray* array : {radii_.Get(), values_.Get()}) {
            if (array->GetNumberOfValues() > 0) {
                pad(*array);
                data->GetPointData()->AddArray(array);
                data->GetPointData()->SetActiveScalars(array->GetName());
            }
        }
        const auto parts = arrayNamed<vtkIntArray>("part");
        for (const int part : partOfCell_ | std::views::join) {
            parts->InsertNextValue(part);
        }
        data->GetCellData()->AddArray(parts);
        data->GetFieldData()->AddArray(names_);
        return contentOf(*vtkNew<vtkXMLPolyDataWriter>(), data);
    }

private:
    /// The kinds of cell, in VTK's order.
    static constexpr std::size_t vertices = 0;
    static constexpr std::size_t lines = 1;
    static constexpr std::size_t polygons = 2;

    vtkIdType addPoint(Vec3d point)
    {
        return points_->InsertNextPoint(point[order_[0]], point[order_[1]], point[order_[2]]);
    }

    void addCell(std::size_t kind, const std::vector<vtkIdType>& corners)
    {
        cells_.at(kind)->InsertNextCell(std::ssize(corners), corners.data());
        partOfCell_.at(kind).push_back(static_cast<int>(names_->GetNumberOfValues()) - 1);
    }

    void addPaths(std::size_t kind, const std::vector<std::vector<Vec3d>>& paths)
    {
        for (const std::vector<Vec3d>& path : paths) {
            std::vector<vtkIdType> corners(path.size());
            std::ranges::transform(path, corners.begin(),
                                   [this](Vec3d at) { return addPoint(at); });
            addCell(kind, corners);
        }
    }

    void pad(vtkDoubleArray& array)
    {
        while (array.GetNumberOfValues() < points_->GetNumberOfPoints()) {
            array.InsertNextValue(std::nan(""));
        }
    }

    void add(const views::Surface& surface)
    {
        const vtkIdType first = points_->GetNumberOfPoints();
        for (const Vec3f& vertex : surface.vertices) {
            addPoint({vertex.x, vertex.y, vertex.z});
        }
        for (const auto& [a, b, c] : surface.triangles) {
            addCell(polygons, {first + a, first + b, first + c});
        }
    }

    void add(const views::Rings& rings)
    {
        for (std::size_t ring = 0; ring < rings.centres.size(); ++ring) {
            pad(*radii_);
            radii_->InsertNextValue(ring < rings.radii.size() ? rings.radii[ring] : 0);
            addCell(vertices, {addPoint(rings.centres[ring])});
        }
    }

    void add(const views::Lines& part) { addPaths(lines, part.paths); }
    void add(const views::Outlines& outlines) { addPaths(polygons, outlines.polygons); }
    void add(const views::Labels& /*labels*/) {}

    std::array<int, 3> order_;
    vtkNew<vtkPoints> points_;
    std::array<vtkNew<vtkCellArray>, 3> cells_;
    std::array<std::vector<int>, 3> partOfCell_;
    vtkSmartPointer<vtkDoubleArray> values_;
    vtkSmartPointer<vtkDoubleArray> radii_ = arrayNamed<vtkDoubleArray>("radius");
    vtkSmartPointer<vtkStringArray> names_ = arrayNamed<vtkStringArray>("parts");
};

} // namespace

std::string vtkFileOf(const Model& model)
{
    return model.isGrid() ? gridFile(model) : Geometry(model).file();
}

} // namespace trigon::app
