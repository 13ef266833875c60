#pragma once

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

class QComboBox;

namespace trigon::app {

/// Picks a look from resources/window.qss, such as "muted", "error" or "heading".
void setLook(QWidget& widget, const char* look);

/// Shows its text as it is, never as markup.
QLabel* plainLabel(const QString& text = {}, const char* look = "");
/// A `plainLabel` that wraps and can be copied. `setMessage` hides it while it is empty.
QLabel* messageLabel(const char* look);
void setMessage(QLabel& label, const QString& text);

/// A small flat button. `name` is its tooltip and accessible name, where `text` is only a symbol.
QToolButton* flatButton(const QString& text, const QString& name = {});

/// A `flatButton` that opens its `menu()`, which starts empty.
QToolButton* menuButton(const QString& name);

/// For a form: long items do not widen it, and the wheel scrolls past it.
QComboBox* formComboBox(const QString& name = {});

/// Layouts without margins.
QVBoxLayout* columnLayout(QWidget* owner = nullptr, int spacing = 5);
QHBoxLayout* rowLayout(QWidget* owner = nullptr, int spacing = 5);

/// Lets the wheel scroll the form rather than change a widget that it passes over.
void ignoreWheel(QWidget& widget);

/// Qt puts late widgets at the end of the tab order. This moves those in `content` before `next`.
void tabBefore(const QWidget& content, QWidget& next);

/// Removes a widget that may be in the middle of one of its own signals. Null is allowed.
void discard(QWidget* widget);

/// One line of plain text that ends in an ellipsis if there is no room; then its tooltip has it
/// all.
class ElidedLabel : public QLabel {
public:
    explicit ElidedLabel(const char* look = "");
    [[nodiscard]] QSize minimumSizeHint() const override;

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
};

} // namespace trigon::app
