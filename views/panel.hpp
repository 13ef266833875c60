#pragma once

#include <QWidget>

#include <initializer_list>

class QHBoxLayout;
class QSplitter;
class QVBoxLayout;

namespace trigon::views {

/// A card with a title, a row of controls and a button for the menu of the view that it shows.
class Panel : public QWidget {
    Q_OBJECT
public:
    /// `content` is a `View`, or a widget that holds some.
    Panel(const QString& title, QWidget* content, QWidget* parent = nullptr);

    /// The detail follows in muted type. Both are plain text, and shortened if need be.
    void setTitle(const QString& title, const QString& detail = {});
    [[nodiscard]] const QString& title() const { return title_; }
    [[nodiscard]] const QString& detail() const { return detail_; }
    /// At the right of the title.
    void addControl(QWidget* control);
    /// Below the content.
    void addFooter(QWidget* footer);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QString title_;
    QString detail_;
    QWidget* content_;
    QVBoxLayout* column_;
    QHBoxLayout* header_;
};

/// Panels or other splitters with a gap between them, sized in proportion to their weights.
QSplitter* split(Qt::Orientation orientation,
                 std::initializer_list<std::pair<QWidget*, int>> parts);

} // namespace trigon::views
