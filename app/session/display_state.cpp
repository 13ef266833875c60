#include "app/session/display_state.hpp"

#include "app/strings.hpp"
#include "views/remember.hpp"
#include "views/view.hpp"

#include <QApplication>
#include <QKeyEvent>
#include <QPointer>
#include <QUndoStack>
#include <QWidget>

namespace trigon::app {
namespace {

/// Notches of the wheel that follow each other within this time are one step.
constexpr qint64 repeatMilliseconds = 700;

const Value* find(const Value::Table& entries, const std::string& name)
{
    const auto entry = std::ranges::find(entries, name, &Value::Table::value_type::first);
    return entry == entries.end() ? nullptr : &entry->second;
}

/// Those of views come last, since the others may reset them.
QList<QPointer<views::Setting>> settingsIn(const QWidget& root)
{
    for (views::View* view : root.findChildren<views::View*>()) {
        if (view->window() == root.window()) {
            views::remember(*view);
        }
    }
    QList<views::Setting*> found = root.findChildren<views::Setting*>();
    std::ranges::stable_partition(found, [](const views::Setting* setting) {
        return qobject_cast<const views::View*>(setting->parent()) == nullptr;
    });
    return {found.begin(), found.end()};
}

/// Whether it can change anything. Of all keys, only Space acts when it is let go.
bool isInput(const QEvent& event)
{
    constexpr std::array others{QEvent::MouseButtonPress, QEvent::MouseButtonRelease,
                                QEvent::MouseButtonDblClick, QEvent::Wheel, QEvent::Shortcut};
    if (event.type() != QEvent::KeyPress && event.type() != QEvent::KeyRelease) {
        return std::ranges::count(others, event.type()) > 0;
    }
    const int key = static_cast<const QKeyEvent&>(event).key();
    const bool modifier = key >= Qt::Key_Shift && key <= Qt::Key_Alt;
    return event.type() == QEvent::KeyPress ? !modifier : key == Qt::Key_Space;
}

} // namespace

class DisplayState::Step : public QUndoCommand {
public:
    Step(DisplayState& state, Entries before, Entries after, bool continues)
        : QUndoCommand("Change " + qString(after.front().first).replace('_', ' ')), state_(state),
          before_(std::move(before)), after_(std::move(after)), continues_(continues)
    {
    }

    void undo() override { go(before_); }
    void redo() override
    {
        if (std::exchange(pushed_, true)) {
            go(after_);
        }
    }
    [[nodiscard]] int id() const override { return 0xd15; }

    bool mergeWith(const QUndoCommand* other) override
    {
        const auto* later = dynamic_cast<const Step*>(other);
        if (later == nullptr || !later->continues_ || later->before_ != after_) {
            return false;
        }
        after_ = later->after_;
        return true;
    }

private:
    void go(const Entries& entries)
    {
        state_.release();
        state_.apply(entries);
    }

    DisplayState& state_;
    Entries before_;
    Entries after_;
    bool continues_;
    bool pushed_ = false;
};

DisplayState::DisplayState(QWidget& root, const QWidget& form, QUndoStack& stack)
    : QObject(&root), root_(root), form_(form), stack_(stack)
{
    ending_.setSingleShot(true);
    enforcing_.setSingleShot(true);
    connect(&ending_, &QTimer::timeout, this, &DisplayState::endGesture);
    connect(&enforcing_, &QTimer::timeout, this, &DisplayState::enforce);
    QCoreApplication::instance()->installEventFilter(this);
}

Value DisplayState::values() const
{
    if (held_) {
        return *held_;
    }
    Value table = Value::Table();
    for (auto& [name, value] : current()) {
        table.set(name, std::move(value));
    }
    return table;
}

void DisplayState::hold(const Value& values)
{
    held_ = values;
    before_.reset();
    afterEnforcing_.clear();
    enforce();
}

void DisplayState::release()
{
    held_.reset();
}

void DisplayState::renew()
{
    afterEnforcing_.clear();
    enforcing_.start(0);
}

DisplayState::Entries DisplayState::current() const
{
    Entries entries;
    for (const auto& setting : settingsIn(root_)) {
        entries.emplace_back(setting->name(), setting->value());
    }
    return entries;
}

/// Twice, since one setting may reset another.
void DisplayState::apply(const Entries& entries) const
{
    for (int pass = 0; pass < 2; ++pass) {
        for (const auto& setting : settingsIn(root_)) {
            const Value* wanted = setting.isNull() ? nullptr : find(entries, setting->name());
            if (wanted != nullptr && *wanted != setting->value()) {
                setting->restore(*wanted);
            }
        }
    }
}

void DisplayState::enforce()
{
    Entries wanted = held_ ? current() : Entries();
    if (held_ && wanted != afterEnforcing_) {
        for (auto& [name, value] : wanted) {
            value = (*held_)[name];
        }
        apply(wanted);
        afterEnforcing_ = current();
    }
}

/// Menus and dialogs count as part of the widget that opened them.
bool DisplayState::covers(const QObject* object) const
{
    while (object != nullptr && object != &root_ && object != &form_) {
        object = object->parent();
    }
    return object == &root_;
}

bool DisplayState::eventFilter(QObject* watched, QEvent* event)
{
    const QEvent::Type type = event->type();
    if (type == QEvent::Paint && held_ && covers(watched)) {
        enforcing_.start(0);
    }
    const bool input = isInput(*event);
    if (!input && type != QEvent::MouseMove) {
        return false;
    }
    if (input) {
        endGesture(); // in case input has overtaken the timer
    }
    if (const auto* mouse = dynamic_cast<const QMouseEvent*>(event)) {
        // A move tells of a release that went astray, as to a menu that has closed.
        buttonDown_ =
            type == QEvent::MouseButtonPress ||
            (type == QEvent::MouseMove && buttonDown_ && mouse->buttons() != Qt::NoButton);
    }
    if (input && !before_ && covers(watched)) {
        const auto* key = dynamic_cast<const QKeyEvent*>(event);
        beginGesture(type == QEvent::Wheel || (key != nullptr && key->isAutoRepeat()));
    }
    if (before_ && !buttonDown_) {
        ending_.start(0);
    }
    return false;
}

void DisplayState::record(const std::function<void()>& action)
{
    buttonDown_ = false;
    endGesture();
    beginGesture(false);
    ending_.start(0);
    action();
}

void DisplayState::beginGesture(bool repeating)
{
    enforce();
    release();
    before_ = current();
    stepsBefore_ = stack_.index();
    repeating_ = repeating;
}

void DisplayState::endGesture()
{
    if (!before_ || buttonDown_) {
        return;
    }
    const Entries was = *std::exchange(before_, std::nullopt);
    Entries before;
    Entries after;
    for (auto& [name, value] : current()) {
        if (const Value* old = find(was, name); old != nullptr && *old != value) {
            before.emplace_back(name, *old);
            after.emplace_back(name, std::move(value));
        }
    }
    // If the gesture has edited the job, that is its one step.
    if (!after.empty() && stack_.index() == stepsBefore_) {
        const bool continues =
            repeating_ && sinceStep_.isValid() && !sinceStep_.hasExpired(repeatMilliseconds);
        stack_.push(new Step(*this, std::move(before), std::move(after), continues));
        sinceStep_.start();
    }
}

} // namespace trigon::app
