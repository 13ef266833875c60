#pragma once

#include <QImage>

#include <array>
#include <filesystem>
#include <map>
#include <vector>

/// Exported files, read back by libraries that did not write them.
namespace trigon::test {

QByteArray bytesOf(const std::filesystem::path& file);
/// The cells of a CSV file without quotes in it, the header first.
QList<QStringList> csvRows(const std::filesystem::path& file);
QImage renderSvg(const QByteArray& content, QSize size);

struct VtkData {
    std::vector<std::array<double, 3>> points;
    std::vector<std::array<double, 6>> cellBounds;
    /// On points and on cells, by name.
    std::map<std::string, std::vector<double>> arrays;
};
VtkData readVtk(const std::string& content);

} // namespace trigon::test
