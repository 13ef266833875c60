#pragma once

#include "core/value.hpp"

#include <QElapsedTimer>
#include <QTimer>

#include <functional>
#include <optional>

class QUndoStack;

namespace trigon::app {

/// The settings (views/remember.hpp) below one widget. It compares them before and after each
/// gesture of the user's, and pushes the difference on the undo stack. So a drag is one step, and
/// what changes because a frame arrived is none.
class DisplayState : public QObject {
public:
    /// Input to `form` is no gesture: parameters have their own steps.
    DisplayState(QWidget& root, const QWidget& form, QUndoStack& stack);

    /// A table by the settings' names.
    [[nodiscard]] Value values() const;
    /// Sets them, and again whenever late data upsets them, until the next gesture or `release`.
    void hold(const Value& values);
    void release();
    /// Makes a gesture of what `action` does, for input that goes to another widget.
    void record(const std::function<void()>& action);
    /// Data have come, so held values that did not fit may do so now.
    void renew();

    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Step;
    /// Unlike a `Value`, it can hold a null.
    using Entries = Value::Table;

    [[nodiscard]] Entries current() const;
    void apply(const Entries& entries) const;
    void enforce();
    [[nodiscard]] bool covers(const QObject* object) const;
    void beginGesture(bool repeating);
    void endGesture();

    QWidget& root_;
    const QWidget& form_;
    QUndoStack& stack_;

    std::optional<Entries> before_; ///< during a gesture
    int stepsBefore_ = 0;
    bool buttonDown_ = false;
    bool repeating_ = false; ///< the gesture is a notch of the wheel or a repeated key
    QElapsedTimer sinceStep_;
    QTimer ending_;

    std::optional<Value> held_;
    Entries afterEnforcing_;
    QTimer enforcing_;
};

} // namespace trigon::app
