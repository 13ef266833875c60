#include "app/lab/lesson_bar.hpp"

#include "app/widgets.hpp"
#include "views/remember.hpp"

#include <QFrame>

namespace trigon::app::lab {
namespace {

const std::vector<Lesson>& lessons()
{
    static const std::vector<Lesson> all{
        {"Coarse bins", "Coarse bins hide the filaments.",
         "Three points on one filament make a folded or a stretched triangle, so Q(θ) is a U: "
         "high near 0° and 180°, as on the right. The three wide bins on the left mix these few "
         "triangles with the many open ones, and the U flattens. Raise the left count until it "
         "comes back.",
         "kind = 'binnings'\nleft.count = 3\nright.count = 14"},
        {"Fine bins", "Fine bins drown in noise.",
         "Twice as many bins on each axis leave an eighth of the triangles in each, and almost "
         "three times the noise. The right binning holds the same U as the left, but you can "
         "hardly see it. Lower the right count, or raise the number of triangles, and watch the "
         "error bars shrink.",
         "kind = 'binnings'\nleft.count = 8\nright.count = 44\ntriangles.count = 100000"},
        {"Collisions",
         "Collisions in a bin slow a GPU.",
         "Threads that add to one counter must take turns. Follow Global: it is slow with few "
         "bins, and on peaked data with any number. Warp combines equal bins before it adds. "
         "Shared gives each block its own counters, until they no longer fit; Hybrid then keeps "
         "the busiest.",
         {}}};
    return all;
}

} // namespace

LessonBar::LessonBar() : paragraph_(new QFrame), text_(new QLabel)
{
    QHBoxLayout* row = rowLayout(this, 4);
    row->addWidget(plainLabel("Lessons:", "muted"));
    for (const Lesson& lesson : lessons()) {
        const auto index = static_cast<int>(buttons_.size());
        QToolButton* button = buttons_.emplace_back(flatButton(lesson.name));
        button->setToolTip(lesson.title);
        button->setCheckable(true);
        row->addWidget(button);
        connect(button, &QToolButton::clicked, this, [this, index, &lesson](bool on) {
            if (on) {
                emit started(lesson);
            }
            mark(on ? index : -1);
        });
    }
    text_->setObjectName("lesson");
    text_->setWordWrap(true);
    QToolButton* close = flatButton("✕", "End the lesson");
    connect(close, &QToolButton::clicked, this, &LessonBar::end);
    setLook(*paragraph_, "code");
    QHBoxLayout* inside = rowLayout(paragraph_);
    inside->addWidget(text_, 1);
    inside->addWidget(close, 0, Qt::AlignTop);
    paragraph_->hide();

    views::remember(
        *this, "lesson", [this] { return Value(current_ + 1); },
        [this](const Value& value) {
            const std::int64_t number = value.integer();
            mark(number >= 1 && number <= std::ssize(lessons()) ? static_cast<int>(number) - 1
                                                                : -1);
        });
}

void LessonBar::mark(int lesson)
{
    current_ = lesson;
    for (int index = 0; QToolButton* button : buttons_) {
        button->setChecked(index++ == lesson);
    }
    if (lesson >= 0) {
        text_->setText("<b>" + lessons()[lesson].title + "</b> " + lessons()[lesson].text);
    }
    paragraph_->setVisible(lesson >= 0 && lessons()[lesson].job.empty() == raceShown_);
}

void LessonBar::setRaceShown(bool shown)
{
    raceShown_ = shown;
    mark(current_);
}

} // namespace trigon::app::lab
