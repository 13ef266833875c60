#include "app/simulate/timeline_bar.hpp"

#include "app/export/timeline.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <cmath>

namespace trigon::app::simulate {
namespace {

constexpr int positions = 1000;
constexpr int millisecondsPerPlay = 10'000;

} // namespace

TimelineBar::TimelineBar()
    : play_(new PlayButton(std::chrono::milliseconds(40))), slider_(new TimeSlider("Redshift")),
      redshift_(plainLabel({}, "subtitle"))
{
    slider_->setToolTip("The ticks are the output redshifts, which have halos and snapshots");
    slider_->setRange(0, positions);
    slider_->setSingleStep(positions / 64);

    redshift_->setObjectName("shown redshift");
    redshift_->setMinimumWidth(12 * fontMetrics().averageCharWidth());

    QHBoxLayout* row = rowLayout(this, 8);
    row->addWidget(play_);
    row->addWidget(slider_, 1);
    row->addWidget(redshift_);

    markTimeline(*slider_, redshift_, play_);
    connect(slider_, &QSlider::valueChanged, this, &TimelineBar::choose);
    connect(slider_, &QSlider::sliderPressed, this, [this] { play_->setChecked(false); });
    connect(play_, &QToolButton::toggled, this, &TimelineBar::setPlaying);
    connect(play_, &PlayButton::ticked, this, &TimelineBar::playOn);
    setEnabled(false);
    views::remember(
        *this, "time", [this] { return following_ ? Value() : slider_->value(); },
        [this](const Value& value) {
            play_->setChecked(false);
            const auto position = static_cast<int>(std::clamp<double>(
                value.isNull() ? positions : views::numberOf(value), 0, reached_));
            const QSignalBlocker quiet(slider_);
            slider_->setValue(position);
            choose(position);
        });
}

int TimelineBar::positionOf(double time) const
{
    return end_ > start_
               ? static_cast<int>(std::lround(positions * (time - start_) / (end_ - start_)))
               : positions;
}

void TimelineBar::setSpan(double start, double reached, double end)
{
    start_ = start;
    end_ = end;
    reached_ = positionOf(reached);
    setEnabled(reached > start);
    if (following_) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(reached_);
    }
}

void TimelineBar::markOutputs(const std::vector<double>& redshifts)
{
    std::vector<int> marks;
    std::ranges::transform(redshifts, std::back_inserter(marks),
                           [this](double redshift) { return positionOf(-std::log1p(redshift)); });
    slider_->setMarks(std::move(marks));
}

void TimelineBar::setShownRedshift(double redshift)
{
    redshift_->setText(QString("z = %1").arg(redshift, 0, 'f', redshift < 9.995 ? 2 : 1));
}

void TimelineBar::followNewest()
{
    play_->setChecked(false);
    following_ = true;
}

void TimelineBar::choose(int position)
{
    following_ = position >= reached_;
    if (position > reached_) {
        const QSignalBlocker quiet(slider_);
        slider_->setValue(reached_);
    }
    const double share = static_cast<double>(position) / positions;
    emit timeChosen(following_ ? std::nullopt : std::optional(std::lerp(start_, end_, share)));
}

void TimelineBar::setPlaying(bool playing)
{
    if (playing && following_) {
        slider_->setValue(0);
    }
    sinceTick_.start();
}

/// By the clock, so that a slow renderer skips frames rather than drags.
void TimelineBar::playOn()
{
    const auto steps = static_cast<int>(sinceTick_.restart() * positions / millisecondsPerPlay);
    slider_->setValue(slider_->value() + std::max(1, steps));
    if (following_) {
        play_->setChecked(false);
    }
}

} // namespace trigon::app::simulate
