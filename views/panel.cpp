#include "views/panel.hpp"

#include "views/view.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QEvent>
#include <QLabel>
#include <QMenu>
#include <QPainter>
#include <QSplitter>
#include <QTimer>

namespace trigon::views {
namespace {

constexpr int headingGap = 9;

class MenuButton : public QAbstractButton {
public:
    MenuButton()
    {
        setAccessibleName("Display options");
        setToolTip("Display options");
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setFixedSize(22, 24);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = themeOf(*this);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme.accent) : QPen(Qt::NoPen));
        painter.setBrush(underMouse() ? QBrush(theme.grid) : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 1.5, -0.5, -1.5), 4, 4);
        painter.setPen(Qt::NoPen);
        painter.setBrush(theme.mutedText);
        for (const double offset : {-4.5, 0.0, 4.5}) {
            painter.drawEllipse(QRectF(rect()).center() + QPointF(0, offset), 1.4, 1.4);
        }
    }
};

/// The gap between two panels is their handle, and needs no grip drawn on it.
class Gap : public QSplitterHandle {
public:
    using QSplitterHandle::QSplitterHandle;

protected:
    void paintEvent(QPaintEvent* /*event*/) override {}
};

class Splitter : public QSplitter {
public:
    using QSplitter::QSplitter;

protected:
    QSplitterHandle* createHandle() override { return new Gap(orientation(), this); }
};

View* visibleViewIn(QWidget* content)
{
    if (auto* view = qobject_cast<View*>(content)) {
        return view;
    }
    const QList<View*> views = content->findChildren<View*>();
    const auto found = std::ranges::find_if(views, &QWidget::isVisible);
    return found == views.end() ? nullptr : *found;
}

} // namespace

Panel::Panel(const QString& title, QWidget* content, QWidget* parent)
    : QWidget(parent), content_(content), column_(new QVBoxLayout(this)), header_(new QHBoxLayout),
      titleRoom_(new QWidget), secondLine_(new QLabel(" "))
{
    auto* button = new MenuButton;
    header_->setContentsMargins(8, 2, 1, 0);
    header_->setSpacing(6);
    header_->addWidget(titleRoom_, 1);
    header_->addWidget(button);
    column_->setContentsMargins(3, 3, 3, 3);
    column_->setSpacing(0);
    column_->addLayout(header_);
    column_->addWidget(secondLine_);
    column_->addWidget(content, 1);
    secondLine_->hide();
    titleRoom_->installEventFilter(this);
    setTitle(title);

    connect(button, &QAbstractButton::clicked, this, [this, button] {
        if (View* view = visibleViewIn(content_)) {
            auto* menu = new QMenu(view);
            menu->setAttribute(Qt::WA_DeleteOnClose);
            view->addActionsTo(*menu);
            menu->popup(button->mapToGlobal(button->rect().bottomLeft()));
        }
    });
}

void Panel::setTitle(const QString& title, const QString& detail)
{
    title_ = title;
    detail_ = detail;
    titleRoom_->setToolTip("<qt>" + (title + "  " + detail).toHtmlEscaped() + "</qt>");
    setAccessibleName(title);
    content_->setAccessibleName(title);
    content_->setAccessibleDescription(detail);
    if (!detailFits()) {
        secondLine_->show();
    }
    update(0, 0, width(), content_->y());
}

bool Panel::detailFits() const
{
    QFont bold = font();
    bold.setBold(true);
    const double needed = QFontMetricsF(bold).horizontalAdvance(title_) + headingGap +
                          QFontMetricsF(font()).horizontalAdvance(detail_);
    return detail_.isEmpty() || needed < titleRoom_->width();
}

bool Panel::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize) {
        // Later, since the layout is at work now.
        QTimer::singleShot(0, this, [this] { secondLine_->setVisible(!detailFits()); });
    }
    return false;
}

void Panel::addControl(QWidget* control)
{
    header_->insertWidget(header_->count() - 1, control);
}

void Panel::addFooter(QWidget* footer)
{
    column_->addWidget(footer);
}

void Panel::paintEvent(QPaintEvent* /*event*/)
{
    const Theme& theme = themeOf(*this);
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(blend(theme.border, theme.window, 0.35));
    painter.setBrush(theme.surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);

    QRect line = header_->contentsRect();
    line.setWidth(titleRoom_->width());
    paintHeading(painter, line, title_, secondLine_->isHidden() ? detail_ : QString(), theme);
    if (!secondLine_->isHidden()) {
        paintHeading(painter, secondLine_->geometry().adjusted(8, -2, -4, -2), {}, detail_, theme);
    }
}

void paintHeading(QPainter& painter, QRectF line, const QString& title, const QString& detail,
                  const Theme& theme)
{
    QFont type = painter.font();
    for (const bool isTitle : {true, false}) {
        type.setBold(isTitle);
        painter.setFont(type);
        painter.setPen(isTitle ? theme.text : theme.mutedText);
        const QFontMetricsF metrics(type);
        const QString text =
            metrics.elidedText(isTitle ? title : detail, Qt::ElideRight, line.width());
        painter.drawText(line, Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text);
        line.setLeft(line.left() +
                     (text.isEmpty() ? 0 : metrics.horizontalAdvance(text) + headingGap));
    }
}

QSplitter* split(Qt::Orientation orientation, std::initializer_list<std::pair<QWidget*, int>> parts)
{
    auto* splitter = new Splitter(orientation);
    splitter->setHandleWidth(6);
    splitter->setChildrenCollapsible(false);
    QList<int> sizes;
    for (const auto& [widget, weight] : parts) {
        splitter->addWidget(widget);
        sizes << 1000 * weight;
    }
    splitter->setSizes(sizes);
    return splitter;
}

} // namespace trigon::views
