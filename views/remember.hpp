#pragma once

#include "core/value.hpp"
#include "views/scaling.hpp"

#include <QObject>

#include <functional>
#include <optional>

class QAbstractButton;
class QAbstractSlider;
class QAction;
class QComboBox;
class QSpinBox;
class QSplitter;

namespace trigon::views {

class Segments;
class View;

/// One named choice of display. A workspace finds those among its descendants, saves them with the
/// session, and makes a step of undo of whatever one click, drag or key changed in them.
class Setting : public QObject {
    Q_OBJECT
public:
    using Getter = std::function<Value()>;
    using Setter = std::function<void(const Value&)>;

    Setting(QObject& owner, std::string name, Getter get, Setter set);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] Value value() const { return get_(); }
    /// A value that does not fit is ignored.
    void restore(const Value& value) const;

private:
    std::string name_;
    Getter get_;
    Setter set_;
};

/// Declares a setting that lives as long as `owner`. `name` is unique in its workspace and reads
/// well after "Change", as "picked_bin" does. `get` is cheap, and may give null. `set` also
/// redraws. It may come before there is data, and then comes again. Its value may have been edited
/// by hand: check ranges, and let the accessors of `Value` throw. Text under a key "file" is an
/// absolute path, which a session stores relatively and helps to locate.
void remember(QObject& owner, std::string name, Setting::Getter get, Setting::Setter set);

/// Restoring these emits the signals that the user's choice would. A combo box is remembered by
/// its item's data, or else its text.
void remember(QComboBox& box, std::string name);
void remember(QAbstractButton& toggle, std::string name);
void remember(QAction& toggle, std::string name);
void remember(QAbstractSlider& slider, std::string name);
void remember(QSpinBox& box, std::string name);
void remember(Segments& segments, std::string name);
void remember(QSplitter& splitter, std::string name);

/// Declares a setting for each key of `View::display`, such as "detector_zoom" for the object name
/// "Detector". A workspace calls it for all its views; a second call does nothing.
void remember(View& view);
/// For a view whose colours its owner derives from a setting of its own.
void forgetColours(View& view);

/// Null stands for no range.
Value toValue(const std::optional<Range>& range);
/// These throw `InputError` at anything but finite numbers of the right count.
std::optional<Range> rangeOf(const Value& value);
double numberOf(const Value& value);
std::vector<double> numbersOf(const Value& value, std::size_t count);

} // namespace trigon::views
