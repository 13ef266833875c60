#include "app/tracks/stage_bar.hpp"

#include "app/export/timeline.hpp"
#include "app/strings.hpp"
#include "app/widgets.hpp"
#include "core/text.hpp"
#include "views/remember.hpp"
#include "views/segments.hpp"

namespace trigon::app::tracks {

namespace {

constexpr std::int64_t mostEvents = 1'000'000'000;

} // namespace

StageBar::StageBar(Display& display)
    : display_(display), play_(new PlayButton(std::chrono::milliseconds(1100))),
      stages_(new views::Segments({"Hits", "Doublets", "Links", "Seeds"})),
      events_(new TimeSlider("Event")), label_(plainLabel({}, "heading"))
{
    play_->setToolTip("Step through the stages and events (Space)");
    stages_->setAccessibleName("Stage");
    label_->setObjectName("shown event");
    label_->setMinimumWidth(10 * fontMetrics().averageCharWidth());
    QHBoxLayout* row = rowLayout(this, 8);
    row->addWidget(play_);
    row->addWidget(stages_);
    row->addWidget(events_, 1);
    row->addWidget(label_);

    connect(stages_, &views::Segments::chosen, this,
            [this](int stage) { display_.setStage(static_cast<Stage>(stage)); });
    connect(events_, &QSlider::valueChanged, this, &StageBar::eventChosen);
    connect(play_, &QToolButton::toggled, this, [this](bool playing) {
        if (playing) {
            display_.setStage(Stage::Hits);
        }
    });
    connect(play_, &PlayButton::ticked, this, &StageBar::playOn);
    connect(&display, &Display::stageChanged, this, &StageBar::refresh);
    views::remember(*stages_, "stage");
    views::remember(
        *this, "event", [this] { return Value(eventIndex()); },
        [this](const Value& index) {
            // The number of events may not be known yet.
            const auto wanted =
                static_cast<int>(std::clamp<std::int64_t>(index.integer(), 0, mostEvents));
            events_->setMaximum(std::max(events_->maximum(), wanted));
            events_->setValue(wanted);
        });
    markTimeline(*events_, label_, play_);
    refresh();
}

int StageBar::eventIndex() const
{
    return events_->value();
}

void StageBar::refresh()
{
    const SeededEvent& event = display_.seeded();
    const auto counted = [](const char* stage, std::int64_t count) {
        return QString("%1 %2").arg(stage, qString(formatCount(count)));
    };
    const auto [doublets, links, seeds] = event.chainCounts;
    stages_->setTexts({counted("Hits", event.size()), counted("Doublets", doublets),
                       counted("Links", links), counted("Seeds", seeds)});
    stages_->setCurrent(static_cast<int>(display_.stage()));
    if (event.count > 0) {
        events_->setMaximum(static_cast<int>(std::min(event.count - 1, mostEvents)));
    }
    events_->setEnabled(event.count > 1);
    label_->setText(event.count > 0 ? QString("Event %1").arg(event.id) : QString());
}

void StageBar::playOn()
{
    if (display_.stage() != Stage::Seeds) {
        display_.setStage(static_cast<Stage>(static_cast<int>(display_.stage()) + 1));
    } else {
        display_.setStage(Stage::Hits);
        events_->setValue((events_->value() + 1) % (events_->maximum() + 1));
    }
}

} // namespace trigon::app::tracks
