#include "app/shell/example_card.hpp"

#include "app/strings.hpp"
#include "views/theme.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QPainterPath>

namespace trigon::app {
namespace {

constexpr int padding = 11;
constexpr int cornerRadius = 9;
constexpr int descriptionLines = 4;
constexpr int thumbnailLines = 10; ///< its height, in lines of text

} // namespace

ExampleCard::ExampleCard(const Example& example, QString workspace)
    : description_(example.description), workspace_(std::move(workspace)),
      thumbnail_(example.thumbnail())
{
    setObjectName(example.name);
    setText(example.title);
    setAccessibleDescription(description_);
    setToolTip(plainTip(description_));
    setCursor(Qt::PointingHandCursor);
    setAttribute(Qt::WA_Hover);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

QSize ExampleCard::sizeHint() const
{
    const int line = fontMetrics().lineSpacing();
    return {17 * line, (thumbnailLines + 1 + descriptionLines) * line + 2 * padding + 4};
}

void ExampleCard::paintEvent(QPaintEvent* /*event*/)
{
    const views::Theme& theme = views::themeOf(*this);
    const int line = fontMetrics().lineSpacing();
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    QPainterPath outline;
    outline.addRoundedRect(QRectF(rect()).adjusted(1, 1, -1, -1), cornerRadius, cornerRadius);
    painter.fillPath(outline, theme.surface);

    const QRect picture(0, 0, width(), thumbnailLines * line);
    painter.setClipPath(outline);
    paintThumbnail(painter, picture);
    painter.setClipping(false);

    const QRect words = rect().adjusted(padding, picture.height() + padding, -padding, -padding);
    painter.setPen(theme.mutedText);
    painter.drawText(words.adjusted(0, line + 4, 0, 0), Qt::TextWordWrap, description_);
    QFont bold = font();
    bold.setBold(true);
    painter.setFont(bold);
    painter.setPen(theme.text);
    painter.drawText(words, 0,
                     painter.fontMetrics().elidedText(text(), Qt::ElideRight, words.width()));

    const bool marked = underMouse() || hasFocus();
    painter.strokePath(
        outline, QPen(marked ? theme.accent : theme.border, hasFocus() ? 3.5 : (marked ? 2 : 1)));
}

/// The picture fills the area, cropped as need be, under the name of the workspace.
void ExampleCard::paintThumbnail(QPainter& painter, const QRect& area) const
{
    painter.fillRect(area, views::darkTheme().surface);
    if (!thumbnail_.isNull()) {
        QImage scaled = thumbnail_.scaled(area.size() * devicePixelRatio(),
                                          Qt::KeepAspectRatioByExpanding, Qt::SmoothTransformation);
        QRect crop({}, area.size() * devicePixelRatio());
        crop.moveCenter(scaled.rect().center());
        painter.drawImage(area, scaled, crop);
    }
    const QRect tag({padding, padding}, fontMetrics().size(0, workspace_) + QSize(14, 6));
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(0, 0, 0, 170));
    painter.drawRoundedRect(tag, 5, 5);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(Qt::white);
    painter.drawText(tag, Qt::AlignCenter, workspace_);
}

void ExampleCard::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) {
        click();
    } else {
        QAbstractButton::keyPressEvent(event);
    }
}

} // namespace trigon::app
