#pragma once

#include "core/field.hpp"

#include <QLineEdit>

namespace trigon::app {

/// A line of text that stands for the value of a field, with the field's unit at its end. Numbers
/// may be typed in other units ("3 mrad") and stepped with the arrow keys, lists are separated by
/// commas, and the rest is TOML. What cannot be read is passed on as text, for the declaration to
/// refuse in its own words.
class ValueEdit : public QLineEdit {
    Q_OBJECT
public:
    explicit ValueEdit(Field field);

    /// Leaves text alone that is being typed over this same value.
    void setValue(const Value& value);
    /// In place of the unit.
    void setSuffix(const QString& suffix);

    bool event(QEvent* event) override;

signals:
    /// On Enter or on leaving the field, if the text was changed. Null if it is empty.
    void committed(const trigon::Value& value);

protected:
    void paintEvent(QPaintEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void commit();
    void step(int direction);

    Field field_;
    Value value_;
    QString suffix_;
};

} // namespace trigon::app
