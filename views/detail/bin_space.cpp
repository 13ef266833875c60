#include "views/detail/bin_space.hpp"

#include "views/number_text.hpp"

#include <vtkCellArray.h>
#include <vtkFlyingEdges3D.h>
#include <vtkImageData.h>
#include <vtkNew.h>
#include <vtkPolyData.h>

#include <cmath>

namespace trigon::views {
namespace {

/// Round physical values at their places among the equally large bins.
std::vector<Tick> ticksOf(const HistogramAxis& axis)
{
    const Axis& bins = axis.bins;
    const Scaling scaling(axis.plotAxis().scale, {bins.min(), bins.max()});
    std::vector<Tick> ticks = scaling.ticks(5, axis.unit == "deg");
    std::erase_if(ticks, [](const Tick& tick) { return tick.label.isEmpty(); });
    for (Tick& tick : ticks) {
        const int bin =
            bins.find(tick.value).value_or(tick.value < bins.centre(0) ? 0 : bins.size() - 1);
        const Scaling inside(scaling.scale(), {bins.lower(bin), bins.upper(bin)});
        tick.value = (bin + inside.share(tick.value)) / bins.size();
    }
    return ticks;
}

std::optional<BinIndex> binAround(Vec3d point, const Histogram& histogram)
{
    BinIndex bin = histogram.shape();
    for (int axis = 0; axis < 3; ++axis) {
        if (!(point[axis] >= 0 && point[axis] < 1)) {
            return std::nullopt;
        }
        bin[axis] = static_cast<int>(point[axis] * bin[axis]);
    }
    return bin;
}

/// The bins along a ray, nearest first, each with the length of the ray inside it.
std::vector<std::pair<BinIndex, double>> binsAlong(const Ray& ray, const Histogram& histogram)
{
    const BinIndex shape = histogram.shape();
    std::vector<double> crossings;
    for (int axis = 0; axis < 3; ++axis) {
        for (int edge = 0; edge <= shape[axis] && ray.direction[axis] != 0; ++edge) {
            crossings.push_back((static_cast<double>(edge) / shape[axis] - ray.origin[axis]) /
                                ray.direction[axis]);
        }
    }
    std::ranges::sort(crossings);
    std::vector<std::pair<BinIndex, double>> bins;
    for (std::size_t index = 1; index < crossings.size(); ++index) {
        const double middle = (crossings[index - 1] + crossings[index]) / 2;
        if (const auto bin = binAround(ray.origin + middle * ray.direction, histogram)) {
            bins.emplace_back(*bin, crossings[index] - crossings[index - 1]);
        }
    }
    return bins;
}

Surface surfaceOf(vtkPolyData& data)
{
    Surface surface{.smooth = true};
    for (vtkIdType index = 0; index < data.GetNumberOfPoints(); ++index) {
        const double* point = data.GetPoint(index);
        const auto inside = [&](int axis) {
            return static_cast<float>(std::clamp(point[axis], 0.0, 1.0));
        };
        surface.vertices.push_back({inside(0), inside(1), inside(2)});
    }
    vtkNew<vtkIdList> corners;
    for (vtkIdType index = 0; index < data.GetNumberOfPolys(); ++index) {
        data.GetPolys()->GetCellAtId(index, corners);
        const auto corner = [&](int which) {
            return static_cast<std::int32_t>(corners->GetId(which));
        };
        surface.triangles.push_back({corner(0), corner(1), corner(2)});
    }
    return surface;
}

} // namespace

SceneAxes BinSpace::axes() const
{
    SceneAxes labelled;
    for (int axis = 0; axis < 3; ++axis) {
        labelled.titles[axis] = axisTitle(histogram.axes[axis].name, histogram.axes[axis].unit);
        labelled.ticks[axis] = ticksOf(histogram.axes[axis]);
    }
    return labelled;
}

Box BinSpace::boxOf(BinIndex bin) const
{
    const BinIndex shape = histogram.shape();
    Box box;
    for (int axis = 0; axis < 3; ++axis) {
        box.min[axis] = static_cast<double>(bin[axis]) / shape[axis];
        box.max[axis] = (bin[axis] + 1.0) / shape[axis];
    }
    return box;
}

std::optional<double> BinSpace::shareOf(BinIndex bin) const
{
    const double value = histogram.at(bin);
    if (histogram.isMasked(bin) || std::isnan(value) || colours.isBlank(value)) {
        return std::nullopt;
    }
    return colours.share(value);
}

double BinSpace::strength(double share) const
{
    return colours.diverging() ? std::abs(2 * share - 1) : share;
}

double BinSpace::extinction(double share, double level) const
{
    const double beyond = std::clamp((strength(share) - level + 0.3) / 0.7, 0.0, 1.0);
    return colours.opacityOfShare(share) * (0.55 * (1 - level) + 22 * beyond * beyond * beyond);
}

double BinSpace::partAbove(double share) const
{
    double above = 0;
    for (std::size_t bin = 0; bin < histogram.values.size(); ++bin) {
        above += shareOf(histogram.binAt(bin)).value_or(0) > share ? 1 : 0;
    }
    return above / static_cast<double>(histogram.values.size());
}

Surface BinSpace::isosurface(double share, bool below) const
{
    // One more layer repeats the outer bins, so that the surface runs up to the walls, and a second
    // one lies outside it, so that it closes. What sticks out is pressed flat against the walls.
    const BinIndex shape = histogram.shape();
    vtkNew<vtkImageData> image;
    image->SetExtent(-2, shape[0] + 1, -2, shape[1] + 1, -2, shape[2] + 1);
    image->SetSpacing(1.0 / shape[0], 1.0 / shape[1], 1.0 / shape[2]);
    image->SetOrigin(0.5 / shape[0], 0.5 / shape[1], 0.5 / shape[2]);
    image->AllocateScalars(VTK_FLOAT, 1);
    auto* excess = static_cast<float*>(image->GetScalarPointer());
    for (int z = -2; z < shape[2] + 2; ++z) {
        for (int y = -2; y < shape[1] + 2; ++y) {
            for (int x = -2; x < shape[0] + 2; ++x) {
                const BinIndex bin{std::clamp(x, 0, shape[0] - 1), std::clamp(y, 0, shape[1] - 1),
                                   std::clamp(z, 0, shape[2] - 1)};
                const bool outside = std::max({std::abs(x - bin[0]), std::abs(y - bin[1]),
                                               std::abs(z - bin[2])}) > 1;
                const std::optional<double> own = outside ? std::nullopt : shareOf(bin);
                *excess++ = static_cast<float>(own ? (*own - share) * (below ? -1 : 1) : -0.25);
            }
        }
    }
    vtkNew<vtkFlyingEdges3D> contour;
    contour->SetInputData(image);
    contour->SetValue(0, 0);
    contour->ComputeNormalsOff();
    contour->Update();
    Surface surface = surfaceOf(*contour->GetOutput());
    surface.colour = colours.colourOfShare(share);
    return surface;
}

Surface BinSpace::slices(BinIndex through, QRgb blank) const
{
    const BinIndex shape = histogram.shape();
    Surface surface;
    for (int normal = 0; normal < 3; ++normal) {
        const int u = (normal + 1) % 3;
        const int v = (normal + 2) % 3;
        BinIndex bin = through;
        for (int cell = 0; cell < shape[u] * shape[v]; ++cell) {
            bin[u] = cell % shape[u];
            bin[v] = cell / shape[u];
            const double value = histogram.at(bin);
            if (histogram.isMasked(bin) || std::isnan(value)) {
                continue;
            }
            Box box = boxOf(bin);
            box.min[normal] = box.centre()[normal];
            surface.addQuad({box.corner(0), box.corner(1 << u), box.corner((1 << u) + (1 << v)),
                             box.corner(1 << v)});
            // A touch of shade tells the planes apart where they meet.
            const QColor colour(colours.isBlank(value) ? blank : colours.colour(value));
            surface.faceColours.resize(surface.triangles.size(),
                                       colour.darker(112 - 6 * normal).rgb());
        }
    }
    return surface;
}

std::optional<BinIndex> BinSpace::pickInVolume(const Ray& ray, double level) const
{
    std::optional<BinIndex> brightest;
    double most = 0;
    double transmitted = 1;
    for (const auto& [bin, length] : binsAlong(ray, histogram)) {
        if (const std::optional<double> share = shareOf(bin)) {
            const double given = transmitted * -std::expm1(-extinction(*share, level) * length);
            transmitted -= given;
            if (given > most) {
                most = given;
                brightest = bin;
            }
        }
    }
    return brightest;
}

std::optional<BinIndex> BinSpace::pickOnIsosurface(const Ray& ray, double level, bool below) const
{
    for (const auto& [bin, length] : binsAlong(ray, histogram)) {
        const std::optional<double> share = shareOf(bin);
        if (share && (strength(*share) < level) == below) {
            return bin;
        }
    }
    return std::nullopt;
}

std::optional<BinIndex> BinSpace::pickOnSlices(const Ray& ray, BinIndex through) const
{
    std::optional<BinIndex> nearest;
    double least = std::numeric_limits<double>::infinity();
    for (int normal = 0; normal < 3; ++normal) {
        const double distance =
            (boxOf(through).centre()[normal] - ray.origin[normal]) / ray.direction[normal];
        const std::optional<BinIndex> bin =
            binAround(ray.origin + distance * ray.direction, histogram);
        if (bin && distance < least && !histogram.isMasked(*bin) &&
            !std::isnan(histogram.at(*bin))) {
            least = distance;
            nearest = bin;
        }
    }
    return nearest;
}

} // namespace trigon::views
