#include "scattering/exposure.hpp"

#include "core/random.hpp"
#include "device/gpu.hpp"
#include "scattering/gpu_pixels.hpp"
#include "scattering/shared_tasks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace trigon::scattering {
namespace {

constexpr double largestSampledError = 5e-4;
constexpr int coarsestStride = 16;
constexpr float notYet = -1;

/// Every 16th pixel of every 16th row, then the rest of every 8th, and so on.
std::vector<std::int64_t> coarseToFine(const Detector& detector)
{
    std::vector<std::int64_t> order;
    order.reserve(detector.pixels());
    for (int stride = coarsestStride; stride >= 1; stride /= 2) {
        for (int row = 0; row < detector.rows(); row += stride) {
            const bool halfDone = stride < coarsestStride && row % (2 * stride) == 0;
            for (int column = halfDone ? stride : 0; column < detector.columns();
                 column += halfDone ? 2 * stride : stride) {
                order.push_back(std::int64_t{row} * detector.columns() + column);
            }
        }
    }
    return order;
}

/// Lets each finished pixel stand in for the block that it heads.
Image filledIn(Image image, const Detector& detector)
{
    const std::int64_t width = detector.columns();
    for (std::int64_t row = 0; row < detector.rows(); ++row) {
        for (std::int64_t column = 0; column < width; ++column) {
            float& value = image[row * width + column];
            for (std::int64_t stride = 2; value == notYet && stride <= coarsestStride;
                 stride *= 2) {
                value = image[(row & -stride) * width + (column & -stride)];
            }
            value = value == notYet ? 0 : value;
        }
    }
    return image;
}

void requireFinite(std::span<const float> intensities)
{
    const auto overflows = [](float value) {
        return !(value <= std::numeric_limits<float>::max());
    };
    if (std::ranges::count_if(intensities, overflows) > 0) {
        throw InputError(
            "The waves in the layers overflow. Is a roughness or a size far too large?");
    }
}

/// Nothing unless the job runs on a GPU, and every piece has a table.
std::optional<Image> renderOnGpu(const Illumination& illumination,
                                 [[maybe_unused]] double secondsPerRay, Workshop& workshop)
{
    bool possible = workshop.context().device() == Device::Cuda;
    Scene::forEachPiece(illumination.scene(),
                        [&](const Piece& piece) { possible &= piece.table != nullptr; });
    if constexpr (withCuda) {
        if (possible) {
            // A task would keep a core busy for a second at most, so even a small GPU stays
            // responsive.
            const auto tile = static_cast<std::int64_t>(
                std::clamp(1 / (secondsPerRay * illumination.raysPerPixel()), 1024.0, 131072.0));
            const std::int64_t pixels = illumination.detector().pixels();
            const std::shared_ptr<const GpuPixels> onGpu = uploadPixels(illumination);
            Image image(pixels);
            const auto partOf = [&](std::int64_t item) {
                return std::span(image).subspan(item * tile, std::min(tile, pixels - item * tile));
            };
            const auto task = [&](std::int64_t item) {
                interpolatePixels(*onGpu, item * tile, partOf(item));
                requireFinite(partOf(item));
            };
            const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
                places.push_back(std::as_writable_bytes(partOf(item)));
            };
            runTasks(tilesFor(pixels, tile), task, placesOf, workshop);
            return image;
        }
    }
    return std::nullopt;
}

std::int64_t pixelsPerTask(const Illumination& illumination, double secondsPerRay, Device device)
{
    const std::int64_t rays = std::min<std::int64_t>(valuesPerTask(secondsPerRay / 4, device) / 4,
                                                     secondsPerRay < 3e-7 ? 1024 : 4096);
    return std::max<std::int64_t>(1, rays / illumination.raysPerPixel());
}

Image render(const Illumination& illumination, bool useTables, double secondsPerRay,
             Workshop& workshop, const Picture& picture)
{
    if (auto image =
            useTables ? renderOnGpu(illumination, secondsPerRay, workshop) : std::nullopt) {
        return *std::move(image);
    }
    constexpr double worthWatching = 0.4;
    const Context& context = workshop.context();
    const Detector& detector = illumination.detector();
    const std::int64_t pixels = detector.pixels();
    const double seconds =
        secondsPerRay * static_cast<double>(pixels * illumination.raysPerPixel()) / threadCount();
    const bool watched =
        workshop.ranks().agree(context.sink().wantsFrames() && seconds > worthWatching).flag();
    const std::vector<std::int64_t> order =
        watched ? coarseToFine(detector) : std::vector<std::int64_t>();
    const std::int64_t tile = pixelsPerTask(illumination, secondsPerRay, context.device());

    Image image = watched ? Image(pixels, notYet) : Image(pixels);
    const auto pixelsOf = [&](std::int64_t item) {
        std::vector<std::int64_t> chosen(std::min(tile, pixels - item * tile));
        for (std::int64_t i = 0; i < std::ssize(chosen); ++i) {
            chosen[i] = watched ? order[item * tile + i] : item * tile + i;
        }
        return chosen;
    };
    const auto placesOf = [&](std::int64_t item, std::vector<Place>& places) {
        if (!watched) {
            places.push_back(placeOf(image, item * tile, std::min(tile, pixels - item * tile)));
            return;
        }
        for (const std::int64_t pixel : pixelsOf(item)) {
            places.push_back(placeOf(image, pixel, 1));
        }
    };
    const auto task = [&](std::int64_t item) {
        const std::vector<std::int64_t> chosen = pixelsOf(item);
        std::vector<float> values(chosen.size());
        illumination.intensities(chosen, useTables, values, context.sink());
        requireFinite(values);
        for (std::size_t i = 0; i < chosen.size(); ++i) {
            image[chosen[i]] = values[i];
        }
    };
    std::function<Frame(std::int64_t)> snapshot;
    if (watched) {
        snapshot = [&](std::int64_t /*done*/) { return picture(filledIn(image, detector)); };
    }
    runTasks(tilesFor(pixels, tile), task, placesOf, workshop, snapshot);
    return image;
}

/// Lit pixels from all over the frame, and from just above the horizon, where waves are evanescent.
std::vector<std::int64_t> samplePixels(const Illumination& illumination, const Image& image)
{
    const Detector& detector = illumination.detector();
    const std::size_t wanted = std::max(16, 256 / illumination.raysPerPixel());
    double criticalSine = 0;
    for (const Medium& medium : illumination.scene().media) {
        criticalSine = std::max(criticalSine, std::sqrt(std::abs(medium.susceptibility)));
    }
    Random random(1);
    std::vector<std::int64_t> sample;
    for (std::size_t attempt = 0; sample.size() < wanted && attempt < 100 * wanted; ++attempt) {
        std::optional<PixelPoint> point =
            PixelPoint{random.uniform(0, detector.rows()), random.uniform(0, detector.columns())};
        if (attempt % 4 == 0) {
            const Vec3d ray = detector.direction(*point);
            point = detector.locate({ray.x, ray.y, random.uniform(0, criticalSine)});
        }
        if (const auto pixel = detector.pixelAt(point); pixel && image[*pixel] > 0) {
            sample.push_back(*pixel);
        }
    }
    std::ranges::sort(sample);
    return sample;
}

double sampledError(const Illumination& illumination, const Image& image, Context& context)
{
    const std::vector<std::int64_t> sample = samplePixels(illumination, image);
    const std::int64_t count = std::ssize(sample);
    const std::int64_t tile = context.device() == Device::Cuda ? 64 : 16;
    std::vector<float> direct(count);
    parallelFor(0, tilesFor(count, tile), [&](std::int64_t item) {
        const std::int64_t size = std::min(tile, count - item * tile);
        illumination.intensities(std::span(sample).subspan(item * tile, size), false,
                                 std::span(direct).subspan(item * tile, size), context.sink());
    });
    // Intensities are not negative, so their bits sort as they do, and those compare as vectors.
    std::int32_t brightest = 0;
#pragma omp parallel for reduction(max : brightest)
    for (const float value : image) {
        brightest = std::max(brightest, std::bit_cast<std::int32_t>(value));
    }
    const double floor = 1e-6 * std::bit_cast<float>(brightest);
    double worst = 0;
    for (std::int64_t i = 0; i < count; ++i) {
        worst = std::max(worst, std::abs(image[sample[i]] - direct[i]) / (direct[i] + floor));
    }
    return worst;
}

} // namespace

Exposure expose(Illumination& illumination, Evaluation evaluation, Workshop& workshop,
                const std::string& label, const Picture& picture)
{
    Context& context = workshop.context();
    Tabulation tabulation(illumination, evaluation, context.sink());
    if (!tabulation.empty()) {
        context.sink().phase("Tabulating form factors" + label);
        tabulation.build(workshop);
        context.sink().phase("Interpolating pixels" + label);
        Image image = render(illumination, true, tabulation.secondsPerRay(true), workshop, picture);
        Ranks& ranks = workshop.ranks();
        const double error =
            ranks.agree(ranks.leads() ? sampledError(illumination, image, context) : 0).number();
        if (error <= largestSampledError) {
            return {std::move(image), error};
        }
        workshop.log(fmt::format("Interpolation was off by {:.1e} at a sampled pixel, so the frame "
                                 "is summed directly.",
                                 error));
    }
    context.sink().phase("Summing pixels" + label);
    return {render(illumination, false, tabulation.secondsPerRay(false), workshop, picture)};
}

} // namespace trigon::scattering
