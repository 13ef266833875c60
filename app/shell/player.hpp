#pragma once

#include <QSlider>
#include <QTimer>
#include <QToolButton>

#include <chrono>
#include <vector>

/// The controls of whatever plays in a workspace: a run's past, a scan, a series of events.
namespace trigon::app {

/// Play and pause. It ticks while it is checked, and pauses when it is hidden. Its workspace
/// presses it for a Space that no other control has taken.
class PlayButton : public QToolButton {
    Q_OBJECT
public:
    explicit PlayButton(std::chrono::milliseconds interval);

signals:
    void ticked();

protected:
    void hideEvent(QHideEvent* event) override;

private:
    QTimer timer_;
};

/// A click anywhere on it goes there at once.
class TimeSlider : public QSlider {
public:
    explicit TimeSlider(const QString& name);

    /// Positions worth going to. They get a tick, and Page Up and Page Down go between them.
    void setMarks(std::vector<int> marks);

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRect handleAt(int position) const;

    std::vector<int> marks_; ///< rising
};

} // namespace trigon::app
