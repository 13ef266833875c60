#include "app/scatter/movie_bar.hpp"

#include "app/export/timeline.hpp"
#include "app/widgets.hpp"
#include "views/remember.hpp"

namespace trigon::app::scatter {

MovieBar::MovieBar(const std::string& setting)
    : button_(new PlayButton(std::chrono::milliseconds(120))), slider_(new TimeSlider("Frame")),
      label_(plainLabel())
{
    slider_->setPageStep(1);
    label_->setMinimumWidth(22 * fontMetrics().horizontalAdvance('0'));
    QHBoxLayout* row = rowLayout(this, 8);
    row->setContentsMargins(6, 2, 6, 2);
    row->addWidget(button_);
    row->addWidget(slider_, 1);
    row->addWidget(label_);
    hide();

    views::remember(*slider_, setting);
    markTimeline(*slider_, label_, button_);
    connect(button_, &PlayButton::ticked, this,
            [this] { slider_->setValue((current() + 1) % (slider_->maximum() + 1)); });

    connect(slider_, &QSlider::valueChanged, this, [this] {
        label_->setText(labels_.value(current()));
        emit moved();
    });
}

void MovieBar::setFrames(const QStringList& labels)
{
    const QSignalBlocker quiet(slider_);
    labels_ = labels;
    slider_->setMaximum(std::max(0, static_cast<int>(labels.size()) - 1));
    label_->setText(labels_.value(current()));
    setVisible(labels.size() > 1);
}

int MovieBar::current() const
{
    return slider_->value();
}

} // namespace trigon::app::scatter
