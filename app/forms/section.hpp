#pragma once

#include <QWidget>

class QToolButton;

namespace trigon::app {

/// Rows under a heading. The form hides a section in which no row shows.
class Section : public QWidget {
public:
    enum Style : std::uint8_t { Fixed, Folded };

    /// A fixed section may be without a title.
    Section(const QString& title, Style style);

    void add(QWidget* row);
    [[nodiscard]] QWidget& body() const { return *body_; }
    void unfold();
    /// Shows the rows of a folded section for the time being, as during a search.
    void setRevealed(bool revealed);

private:
    void updateFold();

    QString title_;
    QToolButton* toggle_ = nullptr; ///< null if fixed
    QWidget* body_;
    bool revealed_ = false;
};

} // namespace trigon::app
