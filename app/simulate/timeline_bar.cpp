#include "app/simulate/timeline_bar.hpp"

#include "app/export/timeline.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <QSlider>

#include <cmath>

namespace trigon::app::simulate {
namespace {

constexpr int positions = 1000;
constexpr int millisecondsPerPlay = 10'000;

} // namespace

TimelineBar::TimelineBar()
    : play_(flatButton("▶", "Play")), slider_(new QSlider(Qt::Horizontal)),
      redshift_(plainLabel({}, "subtitle"))
{
    play_->setCheckable(true);
    play_->setShortcut(Qt::Key_Space);
    play_->setToolTip("Play (Space)");
    play_->setFixedWidth(3 * fontMetrics().averageCharWidth() + 8);
    slider_->setAccessibleName("Redshift");
    slider_->setRange(0, positions);
    slider_->setSingleStep(positions / 64);
    slider_->setPageStep(positions / 8);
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
    connect(&player_, &QTimer::timeout, this, &TimelineBar::playOn);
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
    play_->setText(playing ? "❚❚" : "▶");
    play_->setShortcut(Qt::Key_Space); // a new text clears it
    if (!playing) {
        player_.stop();
        return;
    }
    if (following_) {
        slider_->setValue(0);
    }
    sinceTick_.start();
    player_.start(std::chrono::milliseconds(40));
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
