#include "views/segments.hpp"

#include "views/theme.hpp"

#include <QAbstractButton>
#include <QBoxLayout>
#include <QButtonGroup>
#include <QPainter>

namespace trigon::views {
namespace {

class Segment : public QAbstractButton {
public:
    explicit Segment(const QString& text)
    {
        setText(text);
        setCheckable(true);
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    }

    [[nodiscard]] QSize sizeHint() const override
    {
        return fontMetrics().size(0, text()) + QSize(14, 5);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        const Theme& theme = themeOf(*this);
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? QPen(theme.text) : QPen(Qt::NoPen));
        painter.setBrush(isChecked() ? QBrush(theme.accent) : QBrush());
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
        painter.setPen(isChecked() ? theme.onAccent
                                   : (underMouse() ? theme.text : theme.mutedText));
        painter.drawText(rect(), Qt::AlignCenter, text());
    }
};

} // namespace

Segments::Segments(const QStringList& choices, QWidget* parent)
    : QWidget(parent), buttons_(new QButtonGroup(this))
{
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(1, 1, 1, 1);
    row->setSpacing(0);
    for (const QString& choice : choices) {
        auto* segment = new Segment(choice);
        buttons_->addButton(segment, row->count());
        row->addWidget(segment);
    }
    setCurrent(0);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
    connect(buttons_, &QButtonGroup::idClicked, this, &Segments::chosen);
}

int Segments::current() const
{
    return buttons_->checkedId();
}

void Segments::setCurrent(int index)
{
    buttons_->button(index)->setChecked(true);
}

void Segments::setTexts(const QStringList& texts)
{
    for (int index = 0; index < texts.size(); ++index) {
        buttons_->button(index)->setText(texts[index]);
    }
}

void Segments::setChoiceVisible(int index, bool visible)
{
    buttons_->button(index)->setVisible(visible);
}

void Segments::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(themeOf(*this).grid);
    painter.drawRoundedRect(rect(), 5, 5);
}

} // namespace trigon::views
