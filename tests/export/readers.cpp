#include "export/readers.hpp"

#include <QFile>
#include <QPainter>
#include <QSvgRenderer>
#include <vtkCellData.h>
#include <vtkDataSet.h>
#include <vtkPointData.h>
#include <vtkXMLPolyDataReader.h>
#include <vtkXMLRectilinearGridReader.h>

namespace trigon::test {

QByteArray bytesOf(const std::filesystem::path& file)
{
    QFile input(file);
    return input.open(QIODevice::ReadOnly) ? input.readAll() : QByteArray();
}

QList<QStringList> csvRows(const std::filesystem::path& file)
{
    QList<QStringList> rows;
    for (const QString& line : QString(bytesOf(file).mid(3)).split('\n', Qt::SkipEmptyParts)) {
        rows << line.split(',');
    }
    return rows;
}

QImage renderSvg(const QByteArray& content, QSize size)
{
    QImage image(size, QImage::Format_RGB32);
    image.fill(Qt::magenta);
    QPainter painter(&image);
    QSvgRenderer(content).render(&painter);
    return image;
}

VtkData readVtk(const std::string& content)
{
    vtkSmartPointer<vtkXMLReader> reader = vtkSmartPointer<vtkXMLPolyDataReader>::New();
    if (content.find("type=\"RectilinearGrid\"") != std::string::npos) {
        reader = vtkSmartPointer<vtkXMLRectilinearGridReader>::New();
    }
    reader->ReadFromInputStringOn();
    reader->SetInputString(content);
    reader->Update();
    vtkDataSet& set = *reader->GetOutputAsDataSet();
    VtkData data;
    for (vtkIdType point = 0; point < set.GetNumberOfPoints(); ++point) {
        set.GetPoint(point, data.points.emplace_back().data());
    }
    for (vtkIdType cell = 0; cell < set.GetNumberOfCells(); ++cell) {
        set.GetCellBounds(cell, data.cellBounds.emplace_back().data());
    }
    for (vtkFieldData* arrays :
         std::array<vtkFieldData*, 2>{set.GetPointData(), set.GetCellData()}) {
        for (int index = 0; index < arrays->GetNumberOfArrays(); ++index) {
            vtkDataArray& array = *arrays->GetArray(index);
            for (vtkIdType row = 0; row < array.GetNumberOfTuples(); ++row) {
                data.arrays[array.GetName()].push_back(array.GetTuple1(row));
            }
        }
    }
    return data;
}

} // namespace trigon::test
