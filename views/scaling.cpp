#include "views/scaling.hpp"

#include "views/number_text.hpp"

#include <algorithm>
#include <cmath>

namespace trigon::views {
namespace {

Range usable(Scale scale, Range range)
{
    if (range.empty() || !std::isfinite(range.span()) || (scale == Scale::Log && range.max <= 0)) {
        return scale == Scale::Log ? Range{1, 10} : Range{0, 1};
    }
    if (scale == Scale::Log && range.min <= 0) {
        range.min = range.max / 1000;
    }
    const double size = std::max(std::abs(range.min), std::abs(range.max));
    if (size < 1e-290) {
        return scale == Scale::Log ? Range{size / 2, size * 2} : Range{-1, 1};
    }
    return range.span() > size * 1e-12 ? range : Range{range.min - size / 2, range.max + size / 2};
}

double roundStep(Range range, int most, bool degrees)
{
    const double least = range.span() / most;
    if (degrees && range.span() >= 60) {
        for (const double step : {15.0, 30.0, 45.0, 90.0}) {
            if (step >= least) {
                return step;
            }
        }
    }
    const double decade = std::pow(10.0, std::floor(std::log10(least)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (factor * decade >= least) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

std::vector<Tick> linearTicks(Range range, int most, bool degrees)
{
    const double step = roundStep(range, most, degrees);
    std::vector<Tick> ticks;
    const auto last = std::llround(std::floor(range.max / step + 1e-6));
    for (auto index = std::llround(std::ceil(range.min / step - 1e-6)); index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        ticks.push_back({value, numberText(value, 13)});
    }
    return ticks.size() < 2 ? linearTicks(range, most + 1, degrees) : ticks;
}

/// Beside 10⁵, 10⁴ reads better than 10000.
QString decadeText(double value, Range range)
{
    const QString text = numberText(value);
    return text == "10000" && (range.max >= 1e5 || range.min < 1) ? "10⁴" : text;
}

std::vector<Tick> logTicks(Range range, int most)
{
    const double decades = std::log10(range.max) - std::log10(range.min);
    const int stride = static_cast<int>(std::ceil(decades / most));
    const bool labelsBetween = 3 * decades <= most + 1 || decades < 2.3;
    const Range padded{range.min * (1 - 1e-9), range.max * (1 + 1e-9)};
    const int last = static_cast<int>(std::floor(std::log10(padded.max)));
    std::vector<Tick> ticks;
    for (int power = static_cast<int>(std::floor(std::log10(padded.min))); power <= last; ++power) {
        for (int digit = 1; digit <= (decades > 6 ? 1 : 9); ++digit) {
            const double value = digit * std::pow(10.0, power);
            const bool labelled =
                digit == 1 ? power % stride == 0 : labelsBetween && (digit == 2 || digit == 5);
            if (padded.contains(value)) {
                ticks.push_back({value, labelled ? decadeText(value, range) : QString()});
            }
        }
    }
    const auto labels =
        std::ranges::count_if(ticks, [](auto& tick) { return !tick.label.isEmpty(); });
    if (labels < 3 && decades < 1) {
        return linearTicks(range, most, false);
    }
    return labels < 2 && stride > 1 ? logTicks(range, most + 1) : ticks;
}

std::vector<Tick> symlogTicks(Range range, double knee, int most)
{
    const double top = std::max(std::abs(range.min), std::abs(range.max));
    if (top < 10 * knee) {
        return linearTicks(range, most, false);
    }
    const auto decadesTo = [knee](double end) { return std::log10(std::max(end / knee, 1.0)); };
    const int stride =
        static_cast<int>(std::ceil((decadesTo(range.max) + decadesTo(-range.min)) / most));
    std::vector<Tick> ticks{{0, "0"}};
    for (int power = static_cast<int>(std::floor(std::log10(top))); std::pow(10.0, power) >= knee;
         power -= stride) {
        for (const double value : {-std::pow(10.0, power), std::pow(10.0, power)}) {
            ticks.push_back({value, numberText(value)});
        }
    }
    std::erase_if(ticks, [&](const Tick& tick) { return !range.contains(tick.value); });
    std::ranges::sort(ticks, {}, &Tick::value);
    return ticks.size() < 2 ? linearTicks(range, most, false) : ticks;
}

} // namespace

void Range::include(double value, Scale scale)
{
    if (std::isfinite(value) && (scale != Scale::Log || value > 0)) {
        min = std::min(min, value);
        max = std::max(max, value);
    }
}

Scaling::Scaling(Scale scale, Range range, double knee)
    : scale_(scale), range_(usable(scale, range)),
      knee_(knee > 0 ? knee : std::max(std::abs(range_.min), std::abs(range_.max)) / 100),
      start_(warp(range_.min)), length_(warp(range_.max) - start_)
{
}

double Scaling::warp(double value) const
{
    if (scale_ == Scale::Log) {
        return std::log(std::max(value, 0.0));
    }
    return scale_ == Scale::Symlog ? std::asinh(value / knee_) : value;
}

double Scaling::value(double share) const
{
    const double warped = start_ + share * length_;
    if (scale_ == Scale::Log) {
        return std::exp(warped);
    }
    return scale_ == Scale::Symlog ? knee_ * std::sinh(warped) : warped;
}

Scaling Scaling::part(double from, double to) const
{
    return {scale_, {value(std::min(from, to)), value(std::max(from, to))}, knee_};
}

std::vector<Tick> Scaling::ticks(int most, bool degrees) const
{
    most = std::max(most, 2);
    if (scale_ == Scale::Log) {
        return logTicks(range_, most);
    }
    return scale_ == Scale::Symlog ? symlogTicks(range_, knee_, most)
                                   : linearTicks(range_, most, degrees);
}

} // namespace trigon::views
