#pragma once

#include "core/value.hpp"
#include "views/colour_scale.hpp"
#include "views/table.hpp"
#include "views/theme.hpp"

#include <QWidget>

#include <optional>

class QMenu;

namespace trigon::views {

struct Model;

/// What a view is painted on when it leaves the window.
struct Sheet {
    QSize size;            ///< in logical pixels, in which type and lines are as large as on screen
    double pixelRatio = 1; ///< of the parts that are images
    bool light = true;     ///< black on white, whatever the window's theme
    bool vector = false;   ///< shapes are wanted in place of images
    bool selection = false;
};

/// What all views share: the theme, a colour scale, a text for the empty state, a readout under the
/// cursor, a context menu, the difference between a click and a drag, and the ways out as a figure,
/// a table or a model. A view draws what it is given and starts nothing; its setters never emit
/// what stands for a choice of the user's.
class View : public QWidget {
    Q_OBJECT
public:
    explicit View(QWidget* parent = nullptr);

    [[nodiscard]] const Theme& theme() const;
    /// The screen's, or the sheet's while one is painted.
    [[nodiscard]] double pixelRatio() const;
    /// Those of the panel that holds it.
    [[nodiscard]] QString title() const;
    [[nodiscard]] QString detail() const;
    [[nodiscard]] virtual bool isEmpty() const = 0;
    /// Shown while the view is empty.
    void setPlaceholder(const QString& text);
    [[nodiscard]] const QString& placeholder() const { return placeholder_; }
    /// The numbers at a position in the widget, in one or more lines; empty if there are none.
    [[nodiscard]] virtual QString readoutAt(QPointF position) const;
    /// The view's display choices. They are its context menu, and a `Panel` can show them too.
    virtual void addActionsTo(QMenu& menu);

    /// The numbers behind the picture. Ask only while the view is not empty.
    [[nodiscard]] virtual Table table() const;
    [[nodiscard]] virtual Model model() const;
    /// Lays the view out anew for the sheet and paints it at the origin. Throws `Error`.
    void paintSheet(QPainter& painter, const Sheet& sheet);

    void setColourStyle(const ColourStyle& style);
    /// The same as the user's choice, which it announces.
    void chooseColourStyle(const ColourStyle& style);
    [[nodiscard]] const ColourStyle& colourStyle() const { return colourStyle_; }
    [[nodiscard]] const ColourScale& colourScale() const { return colourScale_; }
    /// What the scale is fitted to; empty unless colours stand for values here.
    [[nodiscard]] const Array& colourValues() const { return colourValues_; }
    /// Keeps the present limits for whatever values come, as playback needs it.
    void holdColourLimits(bool hold);

    /// All that the user can choose about the picture, as a table that TOML can hold.
    [[nodiscard]] Value display() const;
    /// Takes the keys that are there and make sense. It emits, so that linked views follow.
    void restoreDisplay(const Value& display);

    [[nodiscard]] QSize sizeHint() const override { return {400, 300}; }
    [[nodiscard]] QSize minimumSizeHint() const override { return {160, 110}; }

signals:
    void themeChanged();
    /// An arrow or Page key was pressed: Right, Up and Page Up are +1 along axes 0, 1 and 2.
    void stepped(int axis, int step);
    /// The user chose it, and the view has taken it.
    void colourStyleChosen(const trigon::views::ColourStyle& style);
    /// The scale has been fitted again, for whatever reason.
    void coloursFitted();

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

    /// The style has changed. A view with colours calls `fitColours` here and for new values.
    virtual void recolour();
    /// `part` is the stretch of the colour map to use.
    void fitColours(Array values, std::array<double, 2> part = {0, 1});
    /// A subclass's share of `display` and `restoreDisplay`.
    virtual void noteDisplay(Value& display) const;
    virtual void takeDisplay(const Value& display);
    /// Nothing while the view paints itself in the window.
    [[nodiscard]] const std::optional<Sheet>& sheet() const { return sheet_; }
    [[nodiscard]] bool showsSelection() const { return !sheet_ || sheet_->selection; }

    /// Where the mouse hovers, unless it is elsewhere or dragging.
    [[nodiscard]] std::optional<QPointF> hover() const { return sheet_ ? std::nullopt : hover_; }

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
    friend void linkColours(View& first, View& second);

    QString placeholder_;
    std::optional<QPointF> hover_;
    std::optional<Drag> drag_;
    bool dragging_ = false;
    std::optional<Sheet> sheet_;
    ColourStyle colourStyle_;
    ColourScale colourScale_;
    Array colourValues_;
    std::optional<Range> heldLimits_;
};

/// As a child of a widget, it adds entries to the menus of all views inside that widget.
class MenuExtension : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    virtual void extend(QMenu& menu, View& view) = 0;
};

/// Gives two views that are compared one colour style, whichever the user chooses it in, and the
/// second the limits of the first.
void linkColours(View& first, View& second);

} // namespace trigon::views
