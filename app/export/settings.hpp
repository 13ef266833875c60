#pragma once

#include <QList>
#include <QSizeF>
#include <QString>

#include <filesystem>
#include <optional>

namespace trigon::views {
class View;
}

namespace trigon::app {

using Views = QList<views::View*>;

/// `Frames` is a movie as a folder of PNG files.
enum class Format : std::uint8_t { Png, Svg, Pdf, Csv, Vtk, Movie, Frames };

struct ExportSettings {
    Format format = Format::Png;
    std::filesystem::path file;
    QSizeF size; ///< millimetres for SVG and PDF, else pixels; if empty, the usual size
    double textScale = 1;
    bool light = true;
    bool titles = true;
    bool selection = false;
    int framesPerSecond = 12;

    [[nodiscard]] bool onPaper() const { return format == Format::Svg || format == Format::Pdf; }
    [[nodiscard]] bool isMovie() const
    {
        return format == Format::Movie || format == Format::Frames;
    }
    [[nodiscard]] bool isData() const { return format == Format::Csv || format == Format::Vtk; }
    /// Of either side, in the unit of `size`.
    [[nodiscard]] int longestSide() const;
    [[nodiscard]] int shortestSide() const { return onPaper() ? 20 : 64; }
};

/// With its dot; empty for `Frames`. That of `Vtk` depends on what the view holds.
QString endingOf(Format format, const views::View& view);
/// By the ending of the name; a closing slash means `Frames`.
std::optional<Format> formatOf(const QString& fileName);

} // namespace trigon::app
