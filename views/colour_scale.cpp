#include "views/colour_scale.hpp"

#include "views/theme.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::views {
namespace {

using Stops = std::array<QRgb, 17>;

// Even samples of the public-domain maps by Smith and van der Walt, and by Nuñez et al. (cividis).
constexpr Stops viridis{0x440154, 0x48186a, 0x472d7b, 0x424086, 0x3b528b, 0x33638d,
                        0x2c728e, 0x26828e, 0x21918c, 0x1fa088, 0x28ae80, 0x3fbc73,
                        0x5ec962, 0x84d44b, 0xaddc30, 0xd8e219, 0xfde725};
constexpr Stops inferno{0x000004, 0x0b0724, 0x210c4a, 0x3d0965, 0x57106e, 0x71196e,
                        0x8a226a, 0xa32c61, 0xbc3754, 0xd24644, 0xe45a31, 0xf1731d,
                        0xf98e09, 0xfcac11, 0xf9cb35, 0xf2ea69, 0xfcffa4};
constexpr Stops cividis{0x00224e, 0x002e6a, 0x1a386f, 0x32436d, 0x434e6c, 0x535a6d,
                        0x61656f, 0x6f7073, 0x7d7c78, 0x8c8878, 0x9b9476, 0xaba072,
                        0xbcae6c, 0xcdbb63, 0xdec958, 0xf0d846, 0xfee838};
constexpr Stops blueToRed{0x12356b, 0x1a4f93, 0x256bb0, 0x4188c2, 0x67a5d1, 0x90c0de,
                          0xb7d6e8, 0xd9e7ef, 0xf3f1ee, 0xf7e0d2, 0xf6c6aa, 0xefa682,
                          0xe2825f, 0xd05c45, 0xb83733, 0x961c2a, 0x6e0d22};

QRgb sample(ColourMap map, double position)
{
    const Stops& stops =
        *std::array{&viridis, &inferno, &cividis, &blueToRed}.at(static_cast<std::size_t>(map));
    const double place = position * (stops.size() - 1);
    const std::size_t below = std::min(static_cast<std::size_t>(place), stops.size() - 2);
    return blend(stops[below], stops[below + 1], place - static_cast<double>(below)).rgb();
}

/// Percentiles come from a sample, which a prime stride spreads over the rows of an image.
template <typename T>
Range limitsOf(std::span<const T> values, Scale scale, double clipped)
{
    Range all;
    for (const T value : values) {
        all.include(static_cast<double>(value), scale);
    }
    if (clipped <= 0) {
        return all;
    }
    std::vector<double> kept;
    const std::size_t stride = values.size() > 200'000 ? 17 : 1;
    for (std::size_t index = 0; index < values.size(); index += stride) {
        if (all.contains(static_cast<double>(values[index]))) {
            kept.push_back(static_cast<double>(values[index]));
        }
    }
    if (kept.empty()) {
        return all;
    }
    const auto cut =
        static_cast<std::ptrdiff_t>(std::min(clipped, 0.49) * static_cast<double>(kept.size()));
    const auto ranked = [&](auto place) {
        std::ranges::nth_element(kept, place);
        return *place;
    };
    const Range inner{ranked(kept.begin() + cut), ranked(kept.end() - 1 - cut)};
    return inner.span() > 0 ? inner : all;
}

Range fittedLimits(const ColourStyle& style, const Array& values)
{
    if (style.limits) {
        return *style.limits;
    }
    Range range = std::visit(
        [&](const auto& numbers) { return limitsOf(numbers, style.scale, style.clipped); },
        values.numbers());
    if (style.scale == Scale::Log && style.decades > 0 && style.clipped <= 0 && !range.empty()) {
        range.min = std::max(range.min, range.max * std::pow(10.0, -style.decades));
    }
    if (style.map != ColourMap::Diverging || style.scale == Scale::Log) {
        return range;
    }
    const double reach = range.empty() ? 1 : std::max(-range.min, range.max);
    return {-reach, reach};
}

} // namespace

ColourScale::ColourScale(const ColourStyle& style, const Array& values, std::array<double, 2> part)
    : scaling_(style.scale, fittedLimits(style, values)),
      diverging_(style.map == ColourMap::Diverging), opacity_(style.opacity)
{
    for (std::size_t index = 0; index < table_.size(); ++index) {
        table_[index] =
            sample(style.map, std::lerp(part[0], part[1], static_cast<double>(index) / 255));
    }
}

double ColourScale::share(double value) const
{
    const double share = scaling_.share(value);
    return share > 0 ? std::min(share, 1.0) : 0;
}

QRgb ColourScale::colourOfShare(double share) const
{
    return table_[static_cast<std::size_t>(std::clamp(share * 256, 0.0, 255.0))];
}

double ColourScale::opacityOfShare(double share) const
{
    const auto above = std::ranges::lower_bound(opacity_, share, {}, &QPointF::x);
    if (above == opacity_.end()) {
        return opacity_.empty() ? 1 : opacity_.back().y();
    }
    if (above == opacity_.begin()) {
        return above->y();
    }
    const QPointF below = *std::prev(above);
    return std::lerp(below.y(), above->y(), (share - below.x()) / (above->x() - below.x()));
}

QRgb ColourScale::colourOn(QRgb background, double share) const
{
    const QRgb colour = colourOfShare(share);
    return opacity_.empty() ? colour : blend(background, colour, opacityOfShare(share)).rgb();
}

bool ColourScale::isBlank(double value) const
{
    return scaling_.scale() == Scale::Log ? value <= 0 : value == 0 && !diverging_;
}

} // namespace trigon::views
