#pragma once

#include <QWidget>

#include <initializer_list>

class QHBoxLayout;
class QPainter;
class QSplitter;
class QVBoxLayout;

namespace trigon::views {

struct Theme;

/// A card with a title, a row of controls and a button for the menu of the view that it shows.
class Panel : public QWidget {
    Q_OBJECT
public:
    /// `content` is a `View`, or a widget that holds some.
    Panel(const QString& title, QWidget* content, QWidget* parent = nullptr);

    /// Both are plain text. The detail follows in muted type, on a line of its own if need be.
    void setTitle(const QString& title, const QString& detail = {});
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] const QString& detail() const { return detail_; }
    /// At the right of the title.
    void addControl(QWidget* control);
    /// Below the content.
    void addFooter(QWidget* footer);

    bool eventFilter(QObject* watched, QEvent* event) override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    [[nodiscard]] bool detailFits() const;

    QString title_;
    QString detail_;
    QWidget* content_;
    QVBoxLayout* column_;
    QHBoxLayout* header_;
    QWidget* titleRoom_;
    /// Once open it stays so until the width changes, or a changing detail would shake the view.
    QWidget* secondLine_;
};

/// A title in bold and then its detail, shortened to fit `line`.
void paintHeading(QPainter& painter, QRectF line, const QString& title, const QString& detail,
                  const Theme& theme);

/// Panels or other splitters with a gap between them, sized in proportion to their weights.
QSplitter* split(Qt::Orientation orientation,
                 std::initializer_list<std::pair<QWidget*, int>> parts);

} // namespace trigon::views
