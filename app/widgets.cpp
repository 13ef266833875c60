#include "app/widgets.hpp"

#include "app/strings.hpp"

#include <QComboBox>
#include <QHelpEvent>
#include <QMenu>
#include <QStyle>
#include <QStylePainter>
#include <QToolTip>

namespace trigon::app {
namespace {

class WheelGuard : public QObject {
public:
    using QObject::QObject;

    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::Wheel) {
            return false;
        }
        event->ignore();
        return true;
    }
};

template <typename Layout>
Layout* tightLayout(QWidget* owner, int spacing)
{
    auto* layout = new Layout(owner);
    layout->setContentsMargins({});
    layout->setSpacing(spacing);
    return layout;
}

} // namespace

void setLook(QWidget& widget, const char* look)
{
    if (widget.property("look").toString() == look) {
        return;
    }
    widget.setProperty("look", look);
    if (widget.testAttribute(Qt::WA_WState_Polished)) {
        widget.style()->unpolish(&widget);
        widget.style()->polish(&widget);
        QEvent restyled(QEvent::StyleChange); // for the margins
        QCoreApplication::sendEvent(&widget, &restyled);
    }
}

QLabel* plainLabel(const QString& text, const char* look)
{
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    setLook(*label, look);
    return label;
}

QLabel* messageLabel(const char* look)
{
    QLabel* label = plainLabel({}, look);
    label->setWordWrap(true);
    label->setMinimumWidth(1); // a long file name must not widen the panel
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label->hide();
    return label;
}

void setMessage(QLabel& label, const QString& text)
{
    label.setText(text);
    label.setVisible(!text.isEmpty());
}

QToolButton* flatButton(const QString& text, const QString& name)
{
    auto* button = new QToolButton;
    button->setText(text);
    button->setToolTip(name);
    button->setAccessibleName(name.isEmpty() ? text : name);
    setLook(*button, "flat");
    return button;
}

QToolButton* menuButton(const QString& name)
{
    QToolButton* button = flatButton(name + " ▾", name);
    button->setMenu(new QMenu(button));
    button->setPopupMode(QToolButton::InstantPopup);
    button->setStyleSheet("QToolButton::menu-indicator { image: none; }");
    return button;
}

QComboBox* formComboBox(const QString& name)
{
    auto* box = new QComboBox;
    box->setAccessibleName(name);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    ignoreWheel(*box);
    return box;
}

QVBoxLayout* columnLayout(QWidget* owner, int spacing)
{
    return tightLayout<QVBoxLayout>(owner, spacing);
}

QHBoxLayout* rowLayout(QWidget* owner, int spacing)
{
    return tightLayout<QHBoxLayout>(owner, spacing);
}

void ignoreWheel(QWidget& widget)
{
    widget.setFocusPolicy(Qt::StrongFocus);
    widget.installEventFilter(new WheelGuard(&widget));
}

void tabBefore(const QWidget& content, QWidget& next)
{
    const auto takesTab = [](const QWidget* widget) {
        return (widget->focusPolicy() & Qt::TabFocus) != 0;
    };
    QWidget* previous = next.previousInFocusChain();
    while (previous != &next && (!takesTab(previous) || content.isAncestorOf(previous))) {
        previous = previous->previousInFocusChain();
    }
    for (QWidget* widget : content.findChildren<QWidget*>()) {
        if (widget->focusPolicy() == Qt::NoFocus) {
            // It cannot be moved, and from the end of the order its proxy would lead back here.
            widget->setFocusProxy(nullptr);
        } else if (takesTab(widget) && widget->window() == next.window()) {
            QWidget::setTabOrder(std::exchange(previous, widget), widget);
        }
    }
}

void discard(QWidget* widget)
{
    if (widget != nullptr) {
        widget->hide();
        widget->deleteLater();
    }
}

ElidedLabel::ElidedLabel(const char* look)
{
    setTextFormat(Qt::PlainText);
    setLook(*this, look);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, QLabel::minimumSizeHint().height()};
}

bool ElidedLabel::event(QEvent* event)
{
    if (event->type() == QEvent::ToolTip && toolTip().isEmpty() && sizeHint().width() > width()) {
        QToolTip::showText(static_cast<QHelpEvent*>(event)->globalPos(), plainTip(text()), this);
        return true;
    }
    return QLabel::event(event);
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    const QRect room = contentsRect();
    QStylePainter(this).drawItemText(
        room, static_cast<int>(alignment()), palette(), isEnabled(),
        fontMetrics().elidedText(text().simplified(), Qt::ElideRight, room.width()),
        foregroundRole());
}

} // namespace trigon::app
