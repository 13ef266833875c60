#include "app/shell/player.hpp"

#include "app/widgets.hpp"
#include "views/theme.hpp"

#include <QMouseEvent>
#include <QPainter>
#include <QStyleOptionSlider>

namespace trigon::app {

PlayButton::PlayButton(std::chrono::milliseconds interval)
{
    setText("▶");
    setAccessibleName("Play");
    setToolTip("Play or pause (Space)");
    setLook(*this, "flat");
    setCheckable(true);
    setFixedWidth(3 * fontMetrics().averageCharWidth() + 8);
    timer_.setInterval(interval);
    connect(&timer_, &QTimer::timeout, this, &PlayButton::ticked);
    connect(this, &QToolButton::toggled, this, [this](bool playing) {
        setText(playing ? "❚❚" : "▶");
        playing ? timer_.start() : timer_.stop();
    });
}

void PlayButton::hideEvent(QHideEvent* event)
{
    setChecked(false);
    QToolButton::hideEvent(event);
}

TimeSlider::TimeSlider(const QString& name) : QSlider(Qt::Horizontal)
{
    setAccessibleName(name);
    setMaximum(0);
}

void TimeSlider::setMarks(std::vector<int> marks)
{
    marks_ = std::move(marks);
    std::ranges::sort(marks_);
    update();
}

void TimeSlider::paintEvent(QPaintEvent* event)
{
    if (!marks_.empty()) {
        QPainter painter(this);
        for (const int mark : marks_) {
            const QPoint centre = handleAt(mark).center();
            painter.fillRect(centre.x(), centre.y() - 5, 2, 12, views::themeOf(*this).mutedText);
        }
    }
    QSlider::paintEvent(event);
}

void TimeSlider::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::LeftButton || handleAt(value()).contains(event->pos())) {
        QSlider::mousePressEvent(event);
        return;
    }
    // The style jumps for the middle button, and only pages for the left one.
    QMouseEvent jump(event->type(), event->position(), event->globalPosition(), Qt::MiddleButton,
                     Qt::MiddleButton, event->modifiers());
    QSlider::mousePressEvent(&jump);
}

void TimeSlider::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_PageUp && !marks_.empty()) {
        const auto next = std::ranges::upper_bound(marks_, value());
        setValue(next == marks_.end() ? maximum() : *next);
    } else if (event->key() == Qt::Key_PageDown && !marks_.empty()) {
        const auto next = std::ranges::lower_bound(marks_, value());
        setValue(next == marks_.begin() ? minimum() : *std::prev(next));
    } else {
        QSlider::keyPressEvent(event);
    }
}

QRect TimeSlider::handleAt(int position) const
{
    QStyleOptionSlider option;
    initStyleOption(&option);
    option.sliderPosition = position;
    return style()->subControlRect(QStyle::CC_Slider, &option, QStyle::SC_SliderHandle, this);
}

} // namespace trigon::app
