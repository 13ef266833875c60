#pragma once

#include <QWidget>

class QButtonGroup;

namespace trigon::views {

/// A few choices side by side, of which one is on.
class Segments : public QWidget {
    Q_OBJECT
public:
    explicit Segments(const QStringList& choices, QWidget* parent = nullptr);

    [[nodiscard]] int current() const;
    /// Never emits.
    void setCurrent(int index);
    /// As many as there are choices.
    void setTexts(const QStringList& texts);
    void setChoiceVisible(int index, bool visible);

signals:
    void chosen(int index);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    QButtonGroup* buttons_;
};

} // namespace trigon::views
