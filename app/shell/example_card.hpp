#pragma once

#include "app/shell/examples.hpp"

#include <QAbstractButton>
#include <QImage>

namespace trigon::app {

/// A button with an example's thumbnail, title and description. Its object name is the example's.
class ExampleCard : public QAbstractButton {
public:
    /// `workspace` names the tab in which it opens.
    ExampleCard(const Example& example, QString workspace);

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void paintThumbnail(QPainter& painter, const QRect& area) const;

    QString description_;
    QString workspace_;
    QImage thumbnail_;
};

} // namespace trigon::app
