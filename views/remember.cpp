#include "views/remember.hpp"

#include "core/error.hpp"
#include "views/detail/display_values.hpp"
#include "views/segments.hpp"
#include "views/view.hpp"

#include <QAbstractButton>
#include <QAbstractSlider>
#include <QAction>
#include <QComboBox>
#include <QSpinBox>
#include <QSplitter>

#include <cmath>
#include <numeric>

namespace trigon::views {
namespace {

constexpr const char* rememberedFlag = "remembered";
constexpr const char* colourlessFlag = "colourless";

std::string keyOf(const QComboBox& box, int index)
{
    const QString data = box.itemData(index).toString();
    return (data.isEmpty() ? box.itemText(index) : data).toStdString();
}

template <typename Toggle>
void rememberToggle(Toggle& toggle, std::string name, void (Toggle::*flip)())
{
    remember(
        toggle, std::move(name), [&toggle] { return toggle.isChecked(); },
        [&toggle, flip](const Value& value) {
            if (value.flag() != toggle.isChecked()) {
                (toggle.*flip)();
                toggle.setChecked(value.flag()); // a disabled one ignores the flip
            }
        });
}

template <typename Control>
void rememberInteger(Control& control, std::string name)
{
    remember(
        control, std::move(name), [&control] { return control.value(); },
        [&control](const Value& value) {
            control.setValue(static_cast<int>(
                std::clamp<std::int64_t>(value.integer(), control.minimum(), control.maximum())));
        });
}

} // namespace

Setting::Setting(QObject& owner, std::string name, Getter get, Setter set)
    : QObject(&owner), name_(std::move(name)), get_(std::move(get)), set_(std::move(set))
{
}

void Setting::restore(const Value& value) const
{
    try {
        set_(value);
    } catch (const Error&) { // NOLINT(bugprone-empty-catch): the display stays as it is
    }
}

void remember(QObject& owner, std::string name, Setting::Getter get, Setting::Setter set)
{
    new Setting(owner, std::move(name), std::move(get), std::move(set));
}

void remember(QComboBox& box, std::string name)
{
    remember(
        box, std::move(name),
        [&box] { return box.currentIndex() < 0 ? Value() : keyOf(box, box.currentIndex()); },
        [&box](const Value& value) {
            for (int index = 0; index < box.count(); ++index) {
                if (keyOf(box, index) == value.text()) {
                    box.setCurrentIndex(index);
                    emit box.activated(index);
                    return;
                }
            }
        });
}

void remember(QAbstractButton& toggle, std::string name)
{
    rememberToggle(toggle, std::move(name), &QAbstractButton::click);
}

void remember(QAction& toggle, std::string name)
{
    rememberToggle(toggle, std::move(name), &QAction::trigger);
}

void remember(QAbstractSlider& slider, std::string name)
{
    rememberInteger(slider, std::move(name));
}

void remember(QSpinBox& box, std::string name)
{
    rememberInteger(box, std::move(name));
}

void remember(Segments& segments, std::string name)
{
    remember(
        segments, std::move(name), [&segments] { return segments.current(); },
        [&segments](const Value& value) {
            if (value.integer() >= 0 &&
                value.integer() < segments.findChildren<QAbstractButton*>().size()) {
                segments.setCurrent(static_cast<int>(value.integer()));
                emit segments.chosen(segments.current());
            }
        });
}

void remember(QSplitter& splitter, std::string name)
{
    constexpr double thousand = 1000;
    // A hidden pane must not be taken for one that the user has collapsed.
    const auto known = std::make_shared<Value>();
    const auto shares = [&splitter, known] {
        for (int pane = 0; pane < splitter.count() && splitter.childrenCollapsible(); ++pane) {
            if (splitter.widget(pane)->isHidden()) {
                return *known;
            }
        }
        const QList<int> sizes = splitter.sizes();
        const int total = std::max(1, std::reduce(sizes.begin(), sizes.end()));
        Value list;
        for (const int size : sizes) {
            list.append(std::round(thousand * size / total) / thousand);
        }
        return *known = list;
    };
    remember(splitter, std::move(name), shares, [&splitter, known](const Value& value) {
        QList<int> sizes;
        for (const double share : numbersOf(value, splitter.count())) {
            // A pane that was hidden has no share, and gets an average one for when it shows.
            const bool hidden =
                share <= 0 && !(splitter.childrenCollapsible() &&
                                splitter.widget(static_cast<int>(sizes.size()))->isVisible());
            const int extent =
                splitter.orientation() == Qt::Horizontal ? splitter.width() : splitter.height();
            sizes << static_cast<int>(std::lround(
                extent * (hidden ? 1.0 / splitter.count() : std::clamp(share, 0.0, 1.0))));
        }
        splitter.setSizes(sizes);
        *known = value;
    });
}

void remember(View& view)
{
    if (view.objectName().isEmpty() || view.property(rememberedFlag).toBool()) {
        return;
    }
    view.setProperty(rememberedFlag, true);
    const std::string prefix = view.objectName().toLower().replace(' ', '_').toStdString() + '_';
    const bool colourless =
        view.property(colourlessFlag).toBool() || view.inherits("trigon::views::Chart");
    const Value display = view.display();
    for (const auto& entry : display.table()) {
        const std::string& key = entry.first;
        if (key != "colours" || !colourless) {
            remember(
                view, prefix + key, [&view, key] { return Value(view.display()[key]); },
                [&view, key](const Value& value) {
                    view.restoreDisplay(Value::Table{{key, value}});
                });
        }
    }
}

void forgetColours(View& view)
{
    view.setProperty(colourlessFlag, true);
}

Value toValue(const std::optional<Range>& range)
{
    return range && !range->empty() ? Value::List{range->min, range->max} : Value();
}

std::optional<Range> rangeOf(const Value& value)
{
    if (value.isNull()) {
        return std::nullopt;
    }
    const std::vector<double> ends = numbersOf(value, 2);
    return Range{std::min(ends[0], ends[1]), std::max(ends[0], ends[1])};
}

double numberOf(const Value& value)
{
    return numbersOf(Value::List{value}, 1).front();
}

std::vector<double> numbersOf(const Value& value, std::size_t count)
{
    std::vector<double> numbers = finiteNumbers(value);
    if (numbers.size() != count) {
        throw InputError("The list has the wrong length.");
    }
    return numbers;
}

} // namespace trigon::views
