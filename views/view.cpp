#include "views/view.hpp"

#include "views/background.hpp"
#include "views/colour_bar.hpp"
#include "views/detail/painting.hpp"
#include "views/model.hpp"
#include "views/panel.hpp"
#include "views/table_dialog.hpp"

#include <QAccessibleWidget>
#include <QApplication>
#include <QClipboard>
#include <QKeyEvent>
#include <QMenu>
#include <QPainter>
#include <QScopeGuard>

#include <cmath>

namespace trigon::views {
namespace {

constexpr QKeyCombination tableKeys = Qt::CTRL | Qt::Key_T;

const Panel* panelOf(const QWidget* widget)
{
    while (widget != nullptr && qobject_cast<const Panel*>(widget) == nullptr) {
        widget = widget->isWindow() ? nullptr : widget->parentWidget();
    }
    return static_cast<const Panel*>(widget);
}

class AccessibleView : public QAccessibleWidget {
public:
    explicit AccessibleView(View* view) : QAccessibleWidget(view, QAccessible::Chart) {}

    [[nodiscard]] QString text(QAccessible::Text which) const override
    {
        const auto& view = static_cast<const View&>(*widget());
        if (which == QAccessible::Description) {
            return view.isEmpty() ? view.placeholder()
                                  : (view.detail() + "\nCtrl+T shows it as a table.").trimmed();
        }
        const QString own = QAccessibleWidget::text(which);
        return which == QAccessible::Name && own.isEmpty() ? view.title() : own;
    }

    static QAccessibleInterface* make(const QString& /*className*/, QObject* object)
    {
        auto* view = qobject_cast<View*>(object);
        return view == nullptr ? nullptr : new AccessibleView(view);
    }
};

} // namespace

View::View(QWidget* parent) : QWidget(parent)
{
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    QAccessible::installFactory(AccessibleView::make); // Qt keeps it only once
}

const Theme& View::theme() const
{
    return sheet_ && sheet_->light ? paperTheme() : themeOf(*this);
}

double View::pixelRatio() const
{
    return sheet_ ? sheet_->pixelRatio : devicePixelRatioF();
}

QString View::title() const
{
    const Panel* panel = panelOf(this);
    return panel == nullptr ? accessibleName() : panel->title();
}

QString View::detail() const
{
    const Panel* panel = panelOf(this);
    return panel == nullptr ? accessibleDescription() : panel->detail();
}

void View::setPlaceholder(const QString& text)
{
    placeholder_ = text;
    update();
}

QString View::readoutAt(QPointF /*position*/) const
{
    return {};
}

void View::addActionsTo(QMenu& menu)
{
    if (!isEmpty() && colourValues_.size() > 0) {
        menu.addSeparator();
        addColourActions(menu, *this);
    }
    menu.addSeparator();
    menu.addAction("Reset the view", this, &View::resetView);
    menu.addAction("Copy the picture", this,
                   [this] { QApplication::clipboard()->setPixmap(grab()); });
    menu.addAction("Show as a table", tableKeys, this, [this] { showTableOf(*this); })
        ->setEnabled(!isEmpty());
    for (const QWidget* above = this; !above->isWindow();) {
        above = above->parentWidget();
        for (MenuExtension* each :
             above->findChildren<MenuExtension*>(Qt::FindDirectChildrenOnly)) {
            each->extend(menu, *this);
        }
    }
}

Table View::table() const
{
    return {};
}

Model View::model() const
{
    return {};
}

void View::paintSheet(QPainter& painter, const Sheet& sheet)
{
    // The widget itself takes the sheet's size, so that no subclass needs a second layout. No event
    // loop runs before it has its own again.
    const auto become = [this, restyles = sheet.light](std::optional<Sheet> target, QSize size) {
        sheet_ = target;
        resize(size);
        if (restyles) {
            emit themeChanged();
        }
    };
    const auto restore = qScopeGuard([&, before = size()] {
        painter.restore();
        become(std::nullopt, before);
    });
    painter.save();
    become(sheet, sheet.size);
    Background::finishAll();
    painter.setRenderHints(QPainter::Antialiasing | QPainter::LosslessImageRendering);
    painter.setFont(font());
    if (isEmpty()) {
        paintPlaceholder(painter, rect(), placeholder_, theme());
    } else {
        paintView(painter);
    }
}

void View::click(QPointF /*position*/) {}
void View::beginDrag(const Drag& /*drag*/) {}
void View::moveDrag(const Drag& /*drag*/) {}
void View::endDrag(const Drag& /*drag*/) {}
void View::zoomAt(QPointF /*position*/, double /*factor*/) {}
void View::resetView() {}

void View::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), theme().surface);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(font());
    if (isEmpty()) {
        paintPlaceholder(painter, rect(), placeholder_, theme());
    } else {
        painter.save();
        paintView(painter);
        painter.restore();
        if (hover_) {
            paintReadout(painter, *hover_, rect(), readoutAt(*hover_), theme());
        }
    }
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
        painter.setPen(QPen(theme().accent, 2));
        painter.setBrush(Qt::NoBrush);
        painter.drawRoundedRect(rect().adjusted(1, 1, -1, -1), 4, 4);
    }
}

bool View::event(QEvent* event)
{
    const bool handled = QWidget::event(event);
    if (event->type() == QEvent::PaletteChange) {
        emit themeChanged();
    } else if (event->type() == QEvent::Leave) {
        hover_.reset();
        update();
    } else if (event->type() == QEvent::FocusIn || event->type() == QEvent::FocusOut) {
        update();
    }
    return handled;
}

void View::mousePressEvent(QMouseEvent* event)
{
    if (event->button() != Qt::RightButton && !isEmpty() && !dragging_) {
        const QPointF at = event->position();
        drag_ = Drag{at, at, at, event->button(), event->modifiers()};
    }
}

void View::mouseMoveEvent(QMouseEvent* event)
{
    if (!drag_) {
        hover_ = event->position();
        update();
        return;
    }
    if (!dragging_) {
        if ((event->position() - drag_->start).manhattanLength() < 4) {
            return;
        }
        dragging_ = true;
        hover_.reset();
        beginDrag(*drag_);
    }
    drag_->previous = std::exchange(drag_->now, event->position());
    moveDrag(*drag_);
}

void View::mouseReleaseEvent(QMouseEvent* event)
{
    if (!drag_ || event->button() != drag_->button) {
        return;
    }
    const Drag drag = *std::exchange(drag_, std::nullopt);
    if (std::exchange(dragging_, false)) {
        endDrag(drag);
    } else if (drag.button == Qt::LeftButton && !isEmpty()) {
        click(drag.start);
    }
}

void View::mouseDoubleClickEvent(QMouseEvent* /*event*/)
{
    resetView();
}

void View::wheelEvent(QWheelEvent* event)
{
    if (!isEmpty()) {
        zoomAt(event->position(), std::pow(1.2, event->angleDelta().y() / 120.0));
    }
}

void View::keyPressEvent(QKeyEvent* event)
{
    constexpr std::array steps{Qt::Key_Left, Qt::Key_Right,    Qt::Key_Down,
                               Qt::Key_Up,   Qt::Key_PageDown, Qt::Key_PageUp};
    const auto key = static_cast<Qt::Key>(event->key());
    const auto step = static_cast<int>(std::ranges::find(steps, key) - steps.begin());
    if (step < 4 && event->modifiers().testFlag(Qt::ShiftModifier) && !isEmpty()) {
        constexpr std::array<QPointF, 4> moves{{{-24, 0}, {24, 0}, {0, 24}, {0, -24}}};
        const QPointF centre = rect().center();
        moveDrag({centre, centre, centre + moves.at(step), Qt::LeftButton});
    } else if (step < std::ssize(steps)) {
        emit stepped(step / 2, step % 2 == 0 ? -1 : 1);
    } else if (key == Qt::Key_Home) {
        resetView();
    } else if (key == Qt::Key_Plus || key == Qt::Key_Equal || key == Qt::Key_Minus) {
        zoomAt(rect().center(), key == Qt::Key_Minus ? 1 / 1.2 : 1.2);
    } else if (event->keyCombination() == tableKeys && !isEmpty()) {
        showTableOf(*this);
    } else {
        QWidget::keyPressEvent(event);
    }
}

void View::contextMenuEvent(QContextMenuEvent* event)
{
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addActionsTo(*menu);
    menu->popup(event->globalPos());
}

} // namespace trigon::views
