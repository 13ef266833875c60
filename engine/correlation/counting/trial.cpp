#include "correlation/counting/trial.hpp"

#include "core/parallel_for.hpp"
#include "core/text.hpp"

#include <fmt/format.h>

#include <atomic>
#include <cmath>

namespace trigon::correlation {
namespace {

/// Gives up a trial that its user has cancelled, or that takes too long.
class ImpatientSink : public Sink {
public:
    explicit ImpatientSink(const Sink& outer) : outer_(&outer) {}

    void startClock() { clock_ = Stopwatch(); }
    [[nodiscard]] bool cancelled() const override
    {
        constexpr double patience = 1.5;
        return outer_->cancelled() || (clock_ && clock_->seconds() > patience);
    }

private:
    const Sink* outer_;
    std::optional<Stopwatch> clock_;
};

/// The seconds that all of a counter's items would take, from a trial of some tenths of a second.
double timeCounter(Counter& counter)
{
    constexpr double longEnough = 0.06;
    const Stopwatch all;
    std::int64_t done = 0;
    for (std::int64_t batch = counter.granule();; batch *= 3) {
        const std::int64_t last = std::min(counter.items(), done + batch);
        const Stopwatch latest;
        counter.process(done, last);
        if (last == counter.items() || (latest.seconds() > longEnough && done > 0)) {
            return all.seconds() + latest.seconds() * static_cast<double>(counter.items() - last) /
                                       static_cast<double>(std::max<std::int64_t>(last - done, 1));
        }
        done = last;
    }
}

double timeSeries(const PassSeries& series, const Sink& outer)
{
    ImpatientSink sink(outer);
    const Stopwatch setUp;
    const Pass pass = series.makePass(0);
    if (pass.groups.empty()) {
        return 0;
    }
    const std::unique_ptr<Counter> counter = series.makeCounter(pass, sink);
    const double setUpSeconds = setUp.seconds();
    sink.startClock();
    return series.passes() * (setUpSeconds + timeCounter(*counter));
}

std::string adviseSplit(const Sample& sample, int order, double seconds)
{
    constexpr double noticeableSeconds = 5;
    if (!sample[Role::Randoms] || sample.subsets() > 1 || seconds < noticeableSeconds) {
        return {};
    }
    const double ratio = static_cast<double>(sample[Role::Randoms]->size()) /
                         static_cast<double>(std::max<std::size_t>(sample[Role::Data]->size(), 1));
    const double subsets = std::round(ratio);
    const double gain =
        std::pow(1 + ratio, order) / (subsets * std::pow(1 + ratio / subsets, order));
    if (subsets < 2 || gain < 1.5) {
        return {};
    }
    return fmt::format("With split = {} for the randoms it would take about {}.", subsets,
                       formatDuration(seconds / gain));
}

} // namespace

Estimate estimateSeries(const Sample& sample, int order,
                        const std::function<PassSeries(const Sample&)>& plan, Context& context)
{
    constexpr std::size_t thinning = 8;
    const PassSeries series = plan(sample);
    std::optional<double> seconds;
    for (std::size_t step = 1; !seconds; step *= thinning) {
        try {
            seconds = std::pow(step, order) *
                      (step == 1 ? timeSeries(series, context.sink())
                                 : timeSeries(plan(sample.thinned(step)), context.sink()));
        } catch (const Cancelled&) {
            context.sink().throwIfCancelled();
        }
    }

    constexpr double bytesPerPoint = 130;
    const double tallyBytes = 16.0 * static_cast<double>(series.shape.cells());
    const int copies = 3 + (context.device() == Device::Cpu ? threadCount() : 1);
    const double estimatorBytes =
        8.0 * static_cast<double>(series.shape.bins) * (3 + series.shape.regions);
    return {0.7 * *seconds, 1.5 * *seconds,
            bytesPerPoint * static_cast<double>(sample.points()) + copies * tallyBytes,
            tallyBytes / series.shape.planes() + estimatorBytes,
            adviseSplit(sample, order, *seconds)};
}

} // namespace trigon::correlation
