#pragma once

#include "views/theme.hpp"

#include <QWidget>

#include <optional>

class QMenu;

namespace trigon::views {

/// What all views share: the theme, a text for the empty state, a readout under the cursor, a
/// context menu, and the difference between a click and a drag. A view draws what it is given and
/// starts nothing; its setters never emit.
class View : public QWidget {
    Q_OBJECT
public:
    explicit View(QWidget* parent = nullptr);

    [[nodiscard]] const Theme& theme() const { return themeOf(*this); }
    [[nodiscard]] virtual bool isEmpty() const = 0;
    /// Shown while the view is empty.
    void setPlaceholder(const QString& text);
    [[nodiscard]] const QString& placeholder() const { return placeholder_; }
    /// The numbers at a position in the widget, in one or more lines; empty if there are none.
    [[nodiscard]] virtual QString readoutAt(QPointF position) const;
    /// The view's display choices. They are its context menu, and a `Panel` can show them too.
    virtual void addActionsTo(QMenu& menu);

    [[nodiscard]] QSize sizeHint() const override { return {400, 300}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    void themeChanged();
    /// An arrow or Page key was pressed: Right, Up and Page Up are +1 along axes 0, 1 and 2.
    void stepped(int axis, int step);

protected:
    /// A drag with a mouse button down, in the widget's pixels.
    struct Drag {
        QPointF start;
        QPointF previous;
        QPointF now;
        Qt::MouseButton button = Qt::NoButton;
        Qt::KeyboardModifiers modifiers;
    };

    virtual void paintView(QPainter& painter) = 0;
    virtual void click(QPointF position);
    virtual void beginDrag(const Drag& drag);
    virtual void moveDrag(const Drag& drag);
    virtual void endDrag(const Drag& drag);
    /// `factor` is above 1 to come closer.
    virtual void zoomAt(QPointF position, double factor);
    /// On a double click or Home.
    virtual void resetView();
    /// Asks for `paintAll` to run again.
    virtual void repaintView();

    /// The placeholder or `paintView`, then the readout and the focus ring.
    void paintAll(QPainter& painter);
    /// Where the mouse hovers, unless it is elsewhere or dragging.
    [[nodiscard]] std::optional<QPointF> hover() const { return hover_; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    QString placeholder_;
    std::optional<QPointF> hover_;
    std::optional<Drag> drag_;
    bool dragging_ = false;
};

} // namespace trigon::views
