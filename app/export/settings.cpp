#include "app/export/settings.hpp"

#include "views/model.hpp"

namespace trigon::app {
namespace {

constexpr std::array<std::pair<const char*, Format>, 8> endings{{{".png", Format::Png},
                                                                 {".svg", Format::Svg},
                                                                 {".pdf", Format::Pdf},
                                                                 {".csv", Format::Csv},
                                                                 {".vtp", Format::Vtk},
                                                                 {".vtr", Format::Vtk},
                                                                 {".mp4", Format::Movie},
                                                                 {"/", Format::Frames}}};

} // namespace

int ExportSettings::longestSide() const
{
    return onPaper() ? 1200 : (isMovie() ? 4096 : 16384);
}

QString endingOf(Format format, const views::View& view)
{
    if (format == Format::Vtk) {
        return view.model().isGrid() ? ".vtr" : ".vtp";
    }
    const auto formatIn = [](const auto& entry) { return entry.second; };
    return format == Format::Frames ? "" : std::ranges::find(endings, format, formatIn)->first;
}

std::optional<Format> formatOf(const QString& fileName)
{
    for (const auto& [ending, format] : endings) {
        if (fileName.endsWith(ending, Qt::CaseInsensitive)) {
            return format;
        }
    }
    return std::nullopt;
}

} // namespace trigon::app
