#pragma once

#include <QWidget>

#include <vector>

class QLabel;
class QToolButton;

namespace trigon::app::lab {

/// A preset with a paragraph.
struct Lesson {
    QString name; ///< on its button
    QString title;
    QString text;
    std::string job; ///< a `binnings` job; empty for a lesson about the race
};

/// A button for each lesson, and the paragraph of the one that is on.
class LessonBar : public QWidget {
    Q_OBJECT
public:
    LessonBar();

    /// It is hidden while no lesson is on. The caller gives it a place.
    [[nodiscard]] QWidget* paragraph() const { return paragraph_; }
    /// The paragraph shows only beside the page that it speaks of.
    void setRaceShown(bool shown);
    /// Puts the paragraph away.
    void end() { mark(-1); }

signals:
    void started(const trigon::app::lab::Lesson& lesson);

private:
    void mark(int lesson);

    std::vector<QToolButton*> buttons_;
    int current_ = -1;
    bool raceShown_ = false;
    QWidget* paragraph_;
    QLabel* text_;
};

} // namespace trigon::app::lab
